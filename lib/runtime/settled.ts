import { conversationIdOf } from "../journal/lookup.ts";
import type { Snapshot } from "../journal/snapshot.ts";
import type { Caller, Runtime } from "./types.ts";

/** The first snapshot that passes, looked for after each commit, or the latest when the signal aborts. */
export async function snapshotWhen(
  runtime: Pick<Runtime, "snapshot" | "follow">,
  caller: Caller,
  passes: (snapshot: Snapshot) => unknown,
  signal: AbortSignal = new AbortController().signal,
): Promise<Snapshot> {
  let latest = await runtime.snapshot(caller);
  if (passes(latest)) return latest;
  const whole = { ...caller, sessionId: conversationIdOf(caller.sessionId) };
  for await (const update of await runtime.follow(whole, latest.cursor, signal)) {
    if (!("events" in update)) continue;
    latest = await runtime.snapshot(caller);
    if (passes(latest)) break;
  }
  return latest;
}

/** Nothing more will happen by itself. */
export function isSettled({ status }: Snapshot): boolean {
  return status !== "working";
}
