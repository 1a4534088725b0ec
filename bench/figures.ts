export function quantile(values: readonly number[], q: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(q * sorted.length))] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);
export const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

export function figure(value: number, unit = ""): string {
  return `${value.toLocaleString("en-US", { maximumSignificantDigits: 3 })}${unit && unit !== "×" ? " " : ""}${unit}`;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeated<Value>(times: number, work: (index: number) => Promise<Value>): Promise<Value[]> {
  const values: Value[] = [];
  for (let index = 0; index < times; index++) values.push(await work(index));
  return values;
}

type Target = { atMost: number } | { atLeast: number };

/** Prints one line of the table. */
export function show(what: string, value: number, unit: string, target?: Target, note = ""): void {
  const met = target && ("atMost" in target ? value <= target.atMost : value >= target.atLeast);
  const goal =
    target && ("atMost" in target ? `≤ ${figure(target.atMost, unit)}` : `≥ ${figure(target.atLeast, unit)}`);
  const verdict = goal ? `${goal} ${met ? "met" : "MISSED"}` : "";
  console.log(`  ${what.padEnd(62)}${figure(value, unit).padStart(12)}  ${verdict.padEnd(18)}${note}`.trimEnd());
}

/** The median of three at each size. `prepare` is off the clock, and gives what is timed. */
export async function atSizes(
  what: string,
  sizes: [number, number],
  prepare: (n: number) => Promise<() => Promise<unknown>>,
): Promise<void> {
  const [small = 0, large = 0] = await repeated(2, async (at) =>
    median(await repeated(3, async () => timed(await prepare(sizes[at] ?? 0)))),
  );
  show(what.replace("N", figure(sizes[1])), large, "ms", undefined, `${figure(small, "ms")} at ${sizes[0]}`);
}
