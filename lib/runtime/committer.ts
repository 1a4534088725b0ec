import type { JournalEvent } from "../journal/events.ts";
import type { Journal } from "../store/types.ts";

type Batch = { events: JournalEvent[]; done: Promise<void>; resolve(): void; reject(error: unknown): void };

export type CommitterHooks = {
  /** Runs just before a batch is taken, and may add to it. */
  prepare(): void;
  committed(events: JournalEvent[]): void;
  failed(error: unknown): void;
};

/** Gathers a conversation's events and appends them once a tick, with one append in flight at a time. */
export class Committer {
  readonly #journal: Journal;
  readonly #conversationId: string;
  readonly #hooks: CommitterHooks;
  #next: Batch | undefined;
  #writing: Batch | undefined;
  #failure: { error: unknown } | undefined;

  constructor(journal: Journal, conversationId: string, hooks: CommitterHooks) {
    this.#journal = journal;
    this.#conversationId = conversationId;
    this.#hooks = hooks;
  }

  get busy(): boolean {
    return this.#next !== undefined || this.#writing !== undefined;
  }

  /** After a failure the state in memory is ahead of the journal, so nothing more may be built on it. */
  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }

  add(event: JournalEvent): void {
    this.schedule().events.push(event);
  }

  /** Makes sure that `prepare` runs soon. */
  schedule(): Batch {
    if (!this.#next) {
      this.#next = newBatch();
      if (!this.#writing) setImmediate(() => void this.#flush());
    }
    return this.#next;
  }

  committed(): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure.error);
    return (this.#next?.events.length ? this.#next : this.#writing)?.done ?? Promise.resolve();
  }

  fail(error: unknown): void {
    if (this.#failure) return;
    this.#failure = { error };
    this.#writing?.reject(error);
    this.#next?.reject(error);
    this.#hooks.failed(error);
  }

  async #flush(): Promise<void> {
    const batch = this.#next;
    if (!batch || this.#failure) return;
    try {
      this.#hooks.prepare();
      this.#writing = batch;
      this.#next = undefined;
      if (batch.events.length > 0) await this.#journal.append(this.#conversationId, batch.events);
      if (this.#failure) return;
      this.#writing = undefined;
      if (this.#next) setImmediate(() => void this.#flush());
      batch.resolve();
      this.#hooks.committed(batch.events);
    } catch (error) {
      this.fail(error);
    }
  }
}

function newBatch(): Batch {
  let resolve = (): void => {};
  let reject = (_error: unknown): void => {};
  const done = new Promise<void>((...settle) => {
    [resolve, reject] = settle;
  });
  // A batch that nobody waits for still reports its failure, through the hook.
  done.catch(() => {});
  return { events: [], done, resolve, reject };
}
