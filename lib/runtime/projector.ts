import type { JournalEvent } from "../journal/events.ts";
import type { Conversations, Projection } from "../store/types.ts";
import type { Log } from "./environment.ts";
import type { Feed } from "./feed.ts";
import type { LiveConversation } from "./live-conversation.ts";
import { StaleRows } from "./projection.ts";
import type { Services } from "./services.ts";

/** For what a person may be watching in the sidebar or the inbox. A short run is over by then, and is written once. */
const PROMPT_MS = 150;
/** For the rest, so that a task's row is not written at each of its changes. */
const LAZY_MS = 1000;
const RETRY_MS = 2000;

type Pending = { rows: StaleRows; cursor: number };

/** Writes rows behind the journal, for all conversations together. */
export class Projector {
  readonly #conversations: Conversations;
  readonly #log: Log;
  readonly #feed: Feed;
  readonly #shown = new WeakMap<LiveConversation, string>();
  #pending = new Map<LiveConversation, Pending>();
  #unwritten: Projection[] = [];
  #timer: NodeJS.Timeout | undefined;
  #dueAt = 0;
  #writing: Promise<void> = Promise.resolve();

  constructor({ store, feed }: Services, log: Log) {
    this.#conversations = store.conversations;
    this.#feed = feed;
    this.#log = log;
  }

  /** Takes committed events, in order. */
  mark(conversation: LiveConversation, events: readonly JournalEvent[]): void {
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last) return;
    const pending = this.#pending.get(conversation) ?? { rows: new StaleRows(first.seq - 1), cursor: 0 };
    pending.rows.mark(conversation.state, events);
    pending.cursor = last.seq;
    this.#pending.set(conversation, pending);
    this.#flushIn(events.some(showsInLists) ? PROMPT_MS : LAZY_MS);
  }

  /** Whether its rows have yet to be written. Dropped now, it would leave them stale. */
  owes(conversation: LiveConversation): boolean {
    return (
      this.#pending.has(conversation) || this.#unwritten.some((rows) => rows.conversation.id === conversation.state.id)
    );
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(() => this.#write());
    return this.#writing;
  }

  #flushIn(ms: number): void {
    const dueAt = Date.now() + ms;
    if (this.#timer && this.#dueAt <= dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => void this.flush(), ms).unref();
  }

  async #write(): Promise<void> {
    const pending = [...this.#pending];
    this.#pending = new Map();
    const changed = new Set<string>();
    // One whose commit fails is loaded again, and then marks what its rows lack.
    const views = pending.map(([conversation, { rows, cursor }]) =>
      conversation
        .view((state) => rows.rows(state, cursor))
        .then(
          (projection) => {
            const { title, status, inbox, ownerId } = projection.conversation;
            const shown = JSON.stringify([title, status, inbox]);
            if (this.#shown.get(conversation) !== shown || projection.messages.length > 0) changed.add(ownerId);
            this.#shown.set(conversation, shown);
            return [projection];
          },
          () => [],
        ),
    );
    const earlier = this.#unwritten;
    this.#unwritten = [...earlier, ...(await Promise.all(views)).flat()];
    if (this.#unwritten.length === 0) return;
    try {
      // Earlier projections go first and alone, since one statement cannot write the same row twice.
      for (const projection of earlier) await this.#conversations.project([projection]);
      await this.#conversations.project(this.#unwritten.slice(earlier.length));
      this.#unwritten = [];
      for (const ownerId of [...changed, ...earlier.map(({ conversation }) => conversation.ownerId)])
        this.#feed.announce({ news: "lists", ownerId });
    } catch (error) {
      this.#log.warn({ err: error }, "Could not update the lists. Trying again.");
      this.#flushIn(RETRY_MS);
    }
  }
}

function showsInLists(event: JournalEvent): boolean {
  if (event.type === "task-change") return event.kind === "answered";
  if (event.type === "call-waiting") return event.wait.on !== "board";
  return /^(conversation|run|review|approval)-/.test(event.type);
}
