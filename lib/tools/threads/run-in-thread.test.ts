import { expect, test } from "vitest";
import { runInThread } from "./run-in-thread.ts";

const limits = { lane: "quick", seconds: 30, what: "the job" } as const;
const ENDLESS = "1000000000000!";

test("a job is ended at its time limit, and the pool works on", async () => {
  await expect(runInThread("calculate", ENDLESS, { ...limits, seconds: 0.1 })).rejects.toThrow(/^timed_out: the job/);
  expect(await runInThread("calculate", "1 + 1", limits)).toBe(2);
});

test("an abort ends a job with its reason", async () => {
  const stop = new AbortController();
  const running = runInThread("calculate", ENDLESS, { ...limits, signal: stop.signal });
  setImmediate(() => stop.abort(new Error("stopped")));
  await expect(running).rejects.toThrow("stopped");
});
