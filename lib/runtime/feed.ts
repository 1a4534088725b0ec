import { z } from "zod";
import type { JournalEvent } from "../journal/events.ts";

/** All that a model call has streamed so far. A call that starts over is a new object. */
export type Streaming = { text: string; reasoning: string; waiting?: string };

const id = z.string();
const progressSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["text", "reasoning"]), delta: z.string() }),
  z.object({ kind: z.enum(["restart", "end"]) }),
  z.object({ kind: z.literal("wait"), reason: z.string().optional() }),
]);

/** What listeners are told. None of it is stored, and all but progress can be made up for by reading the store. */
export const newsSchema = z.discriminatedUnion("news", [
  z.object({ news: z.literal("committed"), conversationId: id }),
  z.object({ news: z.literal("progress"), conversationId: id, sessionId: id, progress: progressSchema }),
  z.object({ news: z.literal("deleted"), conversationId: id }),
  z.object({ news: z.literal("lists"), ownerId: id }),
]);
export type News = z.infer<typeof newsSchema>;

export type Listener = {
  /** With no events, they are in the journal. */
  events(events?: readonly JournalEvent[]): void;
  progress(sessionId: string): void;
  /** The conversation was deleted, or the runtime is closing. */
  closed(): void;
};

type Channel = { listeners: Set<Listener>; streaming: Map<string, Streaming> };

/** Brings news to this process's listeners, and keeps the steps in flight for one who joins in the middle. */
export class Feed {
  readonly #channels = new Map<string, Channel>();
  readonly #watchers = new Map<string, Set<() => void>>();
  /** Takes this process's own news to other nodes. */
  relay: ((news: News) => void) | undefined;

  subscribe(conversationId: string, listener: Listener): () => void {
    const channel = this.#channel(conversationId);
    channel.listeners.add(listener);
    return () => {
      channel.listeners.delete(listener);
      this.#prune(conversationId);
    };
  }

  watchLists(ownerId: string, watcher: () => void): () => void {
    const watchers = this.#watchers.get(ownerId) ?? new Set();
    this.#watchers.set(ownerId, watchers.add(watcher));
    return () => {
      watchers.delete(watcher);
      if (watchers.size === 0) this.#watchers.delete(ownerId);
    };
  }

  streaming(conversationId: string): ReadonlyMap<string, Streaming> | undefined {
    return this.#channels.get(conversationId)?.streaming;
  }

  announce(news: News, events?: readonly JournalEvent[]): void {
    this.hear(news, events);
    this.relay?.(news);
  }

  hear(news: News, events?: readonly JournalEvent[]): void {
    if (news.news === "lists") {
      for (const watcher of this.#watchers.get(news.ownerId) ?? []) watcher();
    } else if (news.news === "progress") {
      this.#showProgress(news);
    } else {
      for (const listener of this.#channels.get(news.conversationId)?.listeners ?? []) {
        if (news.news === "committed") listener.events(events);
        else listener.closed();
      }
    }
  }

  /** Takes down the steps that another process was streaming, which it will never end. */
  clearProgress(conversationId: string): void {
    for (const sessionId of [...(this.streaming(conversationId)?.keys() ?? [])]) {
      this.hear({ news: "progress", conversationId, sessionId, progress: { kind: "end" } });
    }
  }

  /** Sends every listener back to the store, after a time in which news may have been lost. */
  catchUp(): void {
    for (const conversationId of [...this.#channels.keys()]) {
      this.clearProgress(conversationId);
      this.hear({ news: "committed", conversationId });
    }
    for (const ownerId of this.#watchers.keys()) this.hear({ news: "lists", ownerId });
  }

  close(): void {
    for (const { listeners } of this.#channels.values()) for (const listener of listeners) listener.closed();
  }

  #showProgress({ conversationId, sessionId, progress }: Extract<News, { news: "progress" }>): void {
    const { streaming, listeners } = this.#channel(conversationId);
    const current = (progress.kind !== "restart" && streaming.get(sessionId)) || { text: "", reasoning: "" };
    streaming.set(sessionId, current);
    if ("delta" in progress) current[progress.kind] += progress.delta;
    if (progress.kind === "wait") current.waiting = progress.reason;
    if (progress.kind === "end") streaming.delete(sessionId);
    for (const listener of listeners) listener.progress(sessionId);
    this.#prune(conversationId);
  }

  #channel(conversationId: string): Channel {
    const channel = this.#channels.get(conversationId) ?? { listeners: new Set(), streaming: new Map() };
    this.#channels.set(conversationId, channel);
    return channel;
  }

  #prune(conversationId: string): void {
    const channel = this.#channels.get(conversationId);
    if (channel?.listeners.size === 0 && channel.streaming.size === 0) this.#channels.delete(conversationId);
  }
}
