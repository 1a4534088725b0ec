import type { Board } from "./board.ts";

/** Null lifts a cap. Leaving one out keeps its default. */
export type CapOptions = { maxEnqueuedTasks?: number | null; maxTotalTasks?: number | null };
export type Caps = { enqueued: number; total: number };

export const NO_CAPS: Caps = { enqueued: Number.POSITIVE_INFINITY, total: Number.POSITIVE_INFINITY };

export function capsOf({ maxEnqueuedTasks = 100, maxTotalTasks = 500 }: CapOptions): Caps {
  return { enqueued: capOf("maxEnqueuedTasks", maxEnqueuedTasks), total: capOf("maxTotalTasks", maxTotalTasks) };
}

function capOf(name: string, value: number | null): number {
  return value === null ? Number.POSITIVE_INFINITY : wholeNumber(name, value);
}

export function wholeNumber(name: string, value: number): number {
  if (Number.isInteger(value) && value >= 1) return value;
  throw new RangeError(`${name} must be a whole number of at least 1, not ${String(value)}.`);
}

/** The cap that one more task would break. The total comes first, because no drain can clear it. */
export function brokenCap(board: Board | undefined, caps: Caps): keyof Caps | undefined {
  if ((board?.filed ?? 0) >= caps.total) return "total";
  return (board?.counts.pending ?? 0) >= caps.enqueued ? "enqueued" : undefined;
}
