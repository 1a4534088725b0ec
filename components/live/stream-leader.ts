import { type Cursors, HEARTBEAT_MS, type StreamMessage } from "./stream-message.ts";

export type LeaderNews = StreamMessage | { kind: "lost" };

/** Holds the one connection of a browser, which follows all that any of its tabs wants. */
export class StreamLeader {
  readonly #wants = new Map<string, Cursors>();
  readonly #tell: (news: LeaderNews) => void;
  #source?: EventSource;
  #watchdog?: ReturnType<typeof setTimeout>;

  constructor(tell: (news: LeaderNews) => void) {
    this.#tell = tell;
  }

  /** Connects again, from the oldest cursor that any tab has. Tabs skip what they already hold. */
  want(tab: string, cursors: Cursors): void {
    this.#wants.set(tab, cursors);
    this.close();
    this.connect();
  }

  connect(): void {
    if (this.#source) return;
    const oldest: Cursors = new Map();
    for (const cursors of this.#wants.values()) {
      for (const [id, cursor] of cursors) oldest.set(id, Math.min(cursor, oldest.get(id) ?? cursor));
    }
    const query = new URLSearchParams([...oldest].map(([id, cursor]) => ["follow", `${id}:${cursor}`]));
    this.#source = new EventSource(`/api/stream?${query}`);
    this.#source.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#source.onerror = () => this.#lose();
    this.#expectHeartbeat();
  }

  close(): void {
    clearTimeout(this.#watchdog);
    this.#source?.close();
    this.#source = undefined;
  }

  #receive(message: StreamMessage): void {
    this.#expectHeartbeat();
    const last = message.kind === "update" && "events" in message.update ? message.update.events.at(-1) : undefined;
    for (const cursors of this.#wants.values()) {
      if (message.kind === "gone") cursors.delete(message.id);
      if (message.kind !== "update" || !last) continue;
      const cursor = cursors.get(message.id);
      if (cursor !== undefined && cursor < last.seq) cursors.set(message.id, last.seq);
    }
    this.#tell(message);
  }

  /** A connection can die without a word, as when a laptop sleeps. */
  #expectHeartbeat(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), HEARTBEAT_MS * 2.5);
  }

  #lose(): void {
    this.close();
    this.#tell({ kind: "lost" });
  }
}
