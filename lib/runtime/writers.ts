import type { JournalEvent } from "../journal/events.ts";
import { replay } from "../journal/reduce.ts";
import type { Log } from "./environment.ts";
import { codeOf, sessionNotFound } from "./errors.ts";
import { LiveConversation } from "./live-conversation.ts";
import type { Projector } from "./projector.ts";
import { readEvents } from "./read-journal.ts";
import type { Services } from "./services.ts";

/** A conversation with nothing under way leaves memory after one to two of these. */
const SWEEP_MS = 5000;
const MAX_RELOAD_DELAY_MS = 30_000;

export type CommitObserver = (conversation: LiveConversation, events: readonly JournalEvent[]) => void;

/** The conversations that this process writes. Each is loaded from its journal on first use and dropped when idle. */
export class Writers {
  readonly #services: Services;
  readonly #projector: Projector;
  readonly #log: Log;
  readonly #observe: CommitObserver | undefined;
  readonly #loads = new Map<string, Promise<LiveConversation>>();
  readonly #live = new Map<string, LiveConversation>();
  readonly #used = new Set<LiveConversation>();
  readonly #failures = new Map<string, { count: number; timer: NodeJS.Timeout }>();
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_MS).unref();
  #closed = false;

  constructor(services: Services, projector: Projector, log: Log, observe?: CommitObserver) {
    this.#services = services;
    this.#projector = projector;
    this.#log = log;
    this.#observe = observe;
  }

  peek(id: string): LiveConversation | undefined {
    return this.#live.get(id);
  }

  async open(id: string): Promise<LiveConversation> {
    const load = this.#loads.get(id) ?? this.#load(id);
    this.#loads.set(id, load);
    try {
      const conversation = await load;
      this.#used.add(conversation);
      return conversation;
    } catch (error) {
      if (this.#loads.get(id) === load) this.#loads.delete(id);
      throw error;
    }
  }

  /** Opens a conversation that has work owed, and keeps trying while the store is at fault. */
  async revive(id: string): Promise<void> {
    try {
      await (await this.open(id)).committed();
    } catch (error) {
      if (codeOf(error)?.startsWith("store_")) this.#reviveLater(id);
      else if (codeOf(error) !== "not_found")
        this.#log.error({ err: error, conversationId: id }, "Could not resume a conversation.");
    }
  }

  /** Aborts its work and forgets it. Whoever waits on it gets `reason`. */
  release(id: string, reason: Error): void {
    const conversation = this.#live.get(id);
    this.#forget(id);
    clearTimeout(this.#failures.get(id)?.timer);
    this.#failures.delete(id);
    conversation?.drop(reason);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#sweeper);
    await Promise.allSettled(this.#loads.values());
    await Promise.allSettled([...this.#live.values()].map((conversation) => conversation.committed()));
    await this.#projector.flush();
    for (const id of [...this.#live.keys(), ...this.#failures.keys()]) this.release(id, shuttingDown());
  }

  async #load(id: string): Promise<LiveConversation> {
    if (this.#closed) throw shuttingDown();
    const { store, rosters, feed } = this.#services;
    const [row, events] = await Promise.all([store.conversations.find(id), readEvents(store.journal, id)]);
    if (!row) throw sessionNotFound(id);
    await rosters.refresh(row.ownerId);
    const conversation = new LiveConversation(replay(id, events), this.#services, {
      committed: (live, committed) => {
        if (committed.length === 0) return;
        this.#used.add(live);
        this.#projector.mark(live, committed);
        feed.publish(id, committed);
        this.#observe?.(live, committed);
      },
      failed: (live, error) => {
        if (this.#live.get(id) !== live) return;
        this.#forget(id);
        this.#log.error(
          { err: error, conversationId: id },
          "A commit failed. The conversation goes on from its journal.",
        );
        this.#reviveLater(id);
      },
    });
    this.#live.set(id, conversation);
    this.#projector.mark(conversation, events.slice(row.cursor));
    // A write whose outcome was unknown may have landed, and its followers have not been told.
    if (this.#failures.has(id)) feed.publish(id, events.slice(-1));
    conversation.resume();
    return conversation;
  }

  /** Each try may pay for a model call that it then cannot store, so the pause doubles. */
  #reviveLater(id: string): void {
    if (this.#closed) return;
    const last = this.#failures.get(id);
    clearTimeout(last?.timer);
    const count = (last?.count ?? 0) + 1;
    const timer = setTimeout(() => void this.revive(id), Math.min(MAX_RELOAD_DELAY_MS, 125 * 2 ** count)).unref();
    this.#failures.set(id, { count, timer });
  }

  #forget(id: string): void {
    this.#live.delete(id);
    this.#loads.delete(id);
  }

  #sweep(): void {
    for (const [id, conversation] of this.#live) {
      if (!conversation.busy && !this.#used.has(conversation)) this.release(id, shuttingDown());
    }
    this.#used.clear();
  }
}

function shuttingDown(): Error {
  return Object.assign(new Error("The server is shutting down. Try again in a moment."), { code: "store_unavailable" });
}
