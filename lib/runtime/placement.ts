import type { ActionResult } from "../journal/action-schema.ts";
import type { Write } from "./execute.ts";
import type { Feed } from "./feed.ts";
import type { Tenure, Writers } from "./writers.ts";

/** This process, as a placement drives it. */
export type LocalNode = {
  feed: Feed;
  writers: Pick<Writers, "revive" | "release" | "peek">;
  /** Applies a write here. Only for a conversation that this node holds. */
  perform(write: Write): Promise<ActionResult>;
};

/** Decides which process writes a conversation, and gets each write to it. */
export interface Placement extends Tenure {
  write(write: Write): Promise<ActionResult>;
  /** Sees to it that some process takes up these conversations. */
  recover(ids: string[]): Promise<void>;
  /** Takes on nothing new, waits for `stopWork`, then hands on what this process held. */
  close(stopWork: () => Promise<void>): Promise<void>;
}

/** The only process holds everything. */
export function alone({ writers, perform }: LocalNode): Placement {
  return {
    shared: false,
    holds: () => true,
    vacate: () => {},
    write: perform,
    async recover(ids) {
      for (const id of ids) await writers.revive(id);
    },
    close: (stopWork) => stopWork(),
  };
}
