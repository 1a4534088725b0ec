import { isFinished, type TaskStatus } from "@/lib/board/status.ts";
import type { EventOf, JournalEvent } from "@/lib/journal/events.ts";

/** A stretch in one status. A stretch of running says in `outcome` how it ended. */
export type Span = { status: TaskStatus; from: number; to?: number; outcome?: TaskStatus };
type Lull = { from: number; to: number };

/** A time with nothing running is drawn only this long, so that a night's wait does not squash the work. */
const LONGEST_LULL = 5000;

/** When each task of a board waited and ran. It reads each event once. */
export class History {
  readonly spans = new Map<string, Span[]>();
  /** The parts of time that are left out. */
  readonly lulls: Lull[] = [];
  readonly #boardId: string;
  #read = 0;
  #running = 0;
  #start: number | undefined;
  #last = 0;

  constructor(boardId: string) {
    this.#boardId = boardId;
  }

  catchUp(events: readonly JournalEvent[]): void {
    for (const event of events.slice(this.#read)) {
      if (event.type === "task-change" && event.boardId === this.#boardId) this.#fold(event);
    }
    this.#read = events.length;
  }

  /** The last moment to draw. `working` says whether work goes on, in a task or under one. */
  end(now: number, working: boolean): number {
    return working ? now : this.#last;
  }

  /** Milliseconds since the first task was filed, less the lulls. */
  offset(at: number): number {
    const cut = this.lulls.reduce((sum, { from, to }) => sum + Math.max(0, Math.min(at, to) - from), 0);
    return at - (this.#start ?? at) - cut;
  }

  #fold({ taskId, kind, status, at }: EventOf<"task-change">): void {
    const spans = this.spans.get(taskId) ?? [];
    const open = spans.at(-1);
    if (kind === "updated" || kind === "retried" || open?.status === status) return;
    if (this.#start !== undefined && this.#running === 0 && at - this.#last > LONGEST_LULL) {
      this.lulls.push({ from: this.#last + LONGEST_LULL / 10, to: at });
    }
    this.#start ??= at;
    this.#last = at;
    this.#running += Number(isActive(status)) - Number(open !== undefined && isActive(open.status));
    if (open) Object.assign(open, { to: at, outcome: kind === "requeued" ? "errored" : status });
    if (!isFinished(status)) this.spans.set(taskId, [...spans, { status, from: at }]);
  }
}

function isActive(status: TaskStatus): boolean {
  return status === "in_progress" || status === "parked";
}

const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500].concat(
  [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].map((seconds) => seconds * 1000),
);

/** Round offsets for an axis of this length, five at most. */
export function ticksOf(length: number): number[] {
  const step = STEPS.find((each) => each * 5 >= length) ?? Math.ceil(length / 5 / 3_600_000) * 3_600_000;
  return Array.from({ length: Math.ceil(length / step) }, (_, at) => at * step);
}
