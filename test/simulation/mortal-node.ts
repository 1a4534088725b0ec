import { setImmediate as tick } from "node:timers/promises";
import type { ConversationState } from "../../lib/journal/state.ts";
import type { Environment } from "../../lib/runtime/environment.ts";
import { createRuntime, type RunningRuntime } from "../../lib/runtime/runtime.ts";
import type { Projection, Store } from "../../lib/store/types.ts";
import type { Dice } from "./dice.ts";

export type StoreWatcher = {
  stored(events: readonly unknown[]): void;
  projected(projection: Projection): void;
  logged(error: unknown): void;
};

/** A runtime whose appends take a varying time, and which can die in the middle of any of them. */
export class MortalNode {
  readonly runtime: RunningRuntime;
  /** The state in its memory, once it has committed something. */
  live: ConversationState | undefined;
  dead = false;
  /** It dies in this append from now. */
  appendsLeft = Number.POSITIVE_INFINITY;

  constructor(workspace: Environment, store: Store, dice: Dice, watcher: StoreWatcher) {
    const refuseIfDead = (): void => {
      if (this.dead) throw Object.assign(new Error("The process has died."), { code: "store_unavailable" });
    };
    const append: Store["journal"]["append"] = async (id, events) => {
      if (dice.percent(30)) await tick();
      refuseIfDead();
      this.dead = --this.appendsLeft === 0;
      if (!this.dead || dice.percent(50)) {
        await store.journal.append(id, events);
        watcher.stored(events);
      }
      if (dice.percent(30)) await tick();
      refuseIfDead();
    };
    const project: Store["conversations"]["project"] = async (projections) => {
      refuseIfDead();
      await store.conversations.project(projections);
      for (const projection of projections) watcher.projected(projection);
    };
    this.runtime = createRuntime({
      workspace,
      store: { ...store, journal: { ...store.journal, append }, conversations: { ...store.conversations, project } },
      log: { debug() {}, warn() {}, error: (fields) => this.dead || watcher.logged(fields) },
      observe: (conversation) => {
        this.live = conversation.state;
      },
    });
  }
}
