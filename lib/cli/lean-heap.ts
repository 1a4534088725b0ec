import { performance } from "node:perf_hooks";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const CHECK_MS = 15_000;
const IDLE_UTILISATION = 0.02;

/**
 * On a machine with memory to spare, V8 lets garbage grow to four times the live heap, and an idle process allocates
 * too little ever to collect it. This keeps the slack to a half, and collects once after each spell of work.
 */
export function keepHeapLean(): void {
  setFlagsFromString("--heap-growing-percent=50");
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  let last = performance.eventLoopUtilization();
  let worked = false;
  setInterval(() => {
    const idle = performance.eventLoopUtilization(last).utilization < IDLE_UTILISATION;
    if (idle && worked) collect();
    worked = !idle;
    last = performance.eventLoopUtilization();
  }, CHECK_MS).unref();
}
