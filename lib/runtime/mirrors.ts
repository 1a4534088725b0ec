import { reduce } from "../journal/reduce.ts";
import { type ConversationState, emptyConversation } from "../journal/state.ts";
import type { Journal } from "../store/types.ts";
import { readEvents } from "./read-journal.ts";

const KEEP_MS = 10_000;

/** Read-only states of conversations that this process is not writing. Each read first catches up with the journal. */
export class Mirrors {
  readonly #journal: Journal;
  readonly #states = new Map<string, { state: ConversationState; timer: NodeJS.Timeout }>();

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  /** Nothing when there is no such conversation. */
  async read(id: string): Promise<ConversationState | undefined> {
    const kept = this.#states.get(id);
    const state = kept?.state ?? emptyConversation(id);
    for (const event of await readEvents(this.#journal, id, state.cursor)) {
      if (event.seq > state.cursor) reduce(state, event);
    }
    if (state.cursor === 0) return undefined;
    // It is not kept longer for being read, so that one which another node deleted soon goes.
    if (!this.#states.has(id))
      this.#states.set(id, { state, timer: setTimeout(() => this.forget(id), KEEP_MS).unref() });
    return state;
  }

  forget(id: string): void {
    clearTimeout(this.#states.get(id)?.timer);
    this.#states.delete(id);
  }
}
