import { statusOf } from "../../journal/activity.ts";
import { chatOf } from "../../journal/lookup.ts";
import { type Need, needsOf } from "../../journal/needs.ts";
import { reduce } from "../../journal/reduce.ts";
import type { Snapshot } from "../../journal/snapshot.ts";
import type { ConversationState } from "../../journal/state.ts";
import type { Update } from "../../runtime/types.ts";
import type { Client } from "./client.ts";
import { describeNeed, keyOf, LEAVE, nextNeed, questionFor } from "./needs.ts";
import type { Ask } from "./terminal.ts";
import type { View } from "./view.ts";

export type Attendance = {
  client: Client;
  /** Empty at first, and folded here. */
  state: ConversationState;
  view: View;
  ask?: Ask;
  /** Events up to this number are history, and are not shown. */
  seen: number;
  /** Aborts when the run is being stopped. */
  stopping: AbortSignal;
};

/** Follows a run, putting its needs to the person, until it has ended or waits for something that nobody here gives. */
export async function attend({ client, state, view, ask, seen, stopping }: Attendance): Promise<Snapshot> {
  const ended = new AbortController();
  let asking: { key: string; withdraw: AbortController } | undefined;
  let hasLeft = false;
  let fault: Error | undefined;
  let wake = (): void => {};
  stopping.addEventListener("abort", () => asking?.withdraw.abort());

  function take(update: Update): void {
    if ("progress" in update) return void view.progress(update.progress);
    for (const event of update.events) {
      reduce(state, event);
      if (event.seq > seen) view.event(event);
    }
    if (asking && !needsOf(state).some((need) => keyOf(need) === asking?.key)) asking.withdraw.abort();
    wake();
  }

  async function pump(): Promise<never> {
    for await (const update of client.follow(state.id, ended.signal)) take(update);
    throw new Error("The conversation was deleted.");
  }

  async function put(need: Need, askPerson: Ask): Promise<void> {
    const withdraw = new AbortController();
    asking = { key: keyOf(need), withdraw };
    const decision = await view.aside(() => {
      view.say(describeNeed(state, need));
      return askPerson(questionFor(need), withdraw.signal);
    });
    asking = undefined;
    hasLeft = decision === LEAVE;
    if (!decision || hasLeft) return;
    const result = await client.act(need.sessionId, decision.name, decision.input);
    if (!result.ok) view.say(result.error);
  }

  const dueNeed = (): Need | undefined => (ask && !hasLeft && !stopping.aborted ? nextNeed(state) : undefined);
  async function until(passes: () => unknown): Promise<void> {
    while (!fault && !passes()) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    if (fault) throw fault;
  }

  pump().catch((error: Error) => {
    fault = error;
    asking?.withdraw.abort();
    wake();
  });
  try {
    await until(() => state.cursor >= Math.max(1, seen));
    for (;;) {
      await until(() => statusOf(state, chatOf(state)) !== "working" || dueNeed());
      // The stream may be halfway through a commit, or behind an answer just given. A snapshot is neither.
      const snapshot = await client.snapshot(state.id);
      await until(() => state.cursor >= snapshot.cursor);
      if (state.cursor > snapshot.cursor) continue;
      const need = dueNeed();
      if (need && ask) await put(need, ask);
      else if (snapshot.status !== "working") return snapshot;
    }
  } finally {
    ended.abort();
  }
}
