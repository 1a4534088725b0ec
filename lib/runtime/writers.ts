import type { JournalEvent } from "../journal/events.ts";
import { replay } from "../journal/reduce.ts";
import type { Log } from "./environment.ts";
import { codeOf, sessionNotFound, unavailable } from "./errors.ts";
import { LiveConversation } from "./live-conversation.ts";
import type { Projector } from "./projector.ts";
import { readEvents } from "./read-journal.ts";
import type { Services } from "./services.ts";

/** A conversation with nothing under way leaves memory after one to two of these. */
const SWEEP_MS = 5000;
const MAX_RELOAD_DELAY_MS = 30_000;

export type CommitObserver = (conversation: LiveConversation, events: readonly JournalEvent[]) => void;

/** This process's right to write a conversation. */
export interface Tenure {
  /** Whether other processes may write too. */
  readonly shared: boolean;
  holds(id: string): boolean;
  /** The conversation owes no work, so it needs no writer. */
  vacate(id: string): void;
}

export type WritersOptions = { projector: Projector; log: Log; tenure: () => Tenure; observe?: CommitObserver };

/** The conversations that this process writes. Each is loaded from its journal on first use and dropped when idle. */
export class Writers {
  readonly #services: Services;
  readonly #options: WritersOptions;
  readonly #loads = new Map<string, Promise<LiveConversation>>();
  readonly #live = new Map<string, LiveConversation>();
  readonly #used = new Set<LiveConversation>();
  readonly #failures = new Map<string, { count: number; at: number; timer: NodeJS.Timeout }>();
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_MS).unref();
  #closed = false;

  constructor(services: Services, options: WritersOptions) {
    this.#services = services;
    this.#options = options;
  }

  /** A conversation that is in memory, and that no other process can have written since. */
  peek(id: string): LiveConversation | undefined {
    return this.#options.tenure().holds(id) ? this.#live.get(id) : undefined;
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

  /** Opens a conversation that may have work owed, and keeps trying while the store is at fault. */
  async revive(id: string): Promise<void> {
    const { log, tenure } = this.#options;
    try {
      await (await this.open(id)).committed();
    } catch (error) {
      if (codeOf(error)?.startsWith("store_")) return this.#reviveLater(id);
      if (codeOf(error) !== "not_found")
        log.error({ err: error, conversationId: id }, "Could not resume a conversation.");
      tenure().vacate(id);
    }
  }

  /** Aborts its work and forgets it. Whoever waits on it gets `reason`. */
  release(id: string, reason = unavailable("The conversation is moving to another process.")): void {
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
    await this.#options.projector.flush();
    for (const id of [...this.#live.keys(), ...this.#failures.keys()])
      this.release(id, unavailable("The server is shutting down."));
  }

  async #load(id: string): Promise<LiveConversation> {
    const { store, rosters, feed } = this.#services;
    const { projector, tenure, log, observe } = this.#options;
    if (this.#closed) throw unavailable("The server is shutting down.");
    const [row, events] = await Promise.all([store.conversations.find(id), readEvents(store.journal, id)]);
    if (!row) throw sessionNotFound(id);
    await rosters.refresh(row.ownerId);
    if (!tenure().holds(id) || this.#live.has(id)) throw unavailable("The conversation is moving to another process.");
    const conversation = new LiveConversation(replay(id, events), this.#services, {
      committed: (live, committed) => {
        if (committed.length === 0) return;
        this.#used.add(live);
        projector.mark(live, committed);
        feed.announce({ news: "committed", conversationId: id }, committed);
        observe?.(live, committed);
        // A process that was frozen may learn of a commit long after, and must not start what follows from it.
        if (!tenure().holds(id)) this.release(id);
      },
      failed: (live, error) => {
        if (this.#live.get(id) !== live) return;
        this.#forget(id);
        log.error({ err: error, conversationId: id }, "A commit failed. The conversation goes on from its journal.");
        this.#reviveLater(id);
      },
    });
    this.#live.set(id, conversation);
    this.#used.add(conversation);
    projector.mark(conversation, events.slice(row.cursor));
    // A write whose outcome was unknown may have landed, and its followers have not been told.
    if (this.#failures.has(id)) feed.announce({ news: "committed", conversationId: id });
    conversation.resume(tenure().shared);
    return conversation;
  }

  /** Each try may pay for a model call that it then cannot store, so the pause doubles. */
  #reviveLater(id: string): void {
    const last = this.#failures.get(id);
    clearTimeout(last?.timer);
    this.#failures.delete(id);
    if (this.#closed || !this.#options.tenure().holds(id)) return;
    const count = last && Date.now() - last.at < 4 * MAX_RELOAD_DELAY_MS ? last.count + 1 : 1;
    const timer = setTimeout(() => void this.revive(id), Math.min(MAX_RELOAD_DELAY_MS, 125 * 1.5 ** count)).unref();
    this.#failures.set(id, { count, at: Date.now(), timer });
  }

  #forget(id: string): void {
    this.#live.delete(id);
    this.#loads.delete(id);
  }

  #sweep(): void {
    for (const [id, conversation] of this.#live) {
      if (conversation.busy || this.#used.has(conversation) || this.#options.projector.owes(conversation)) continue;
      this.release(id);
      this.#options.tenure().vacate(id);
    }
    this.#used.clear();
  }
}
