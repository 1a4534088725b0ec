import type { JournalEvent } from "../journal/events.ts";
import type { StepProgress } from "../models/types.ts";

/** All that a model call has streamed so far. A call that starts over is a new object. */
export type Streaming = { text: string; reasoning: string; waiting?: string };

export type Listener = {
  events(events: readonly JournalEvent[]): void;
  progress(sessionId: string): void;
  /** The conversation was deleted, or the runtime is closing. */
  closed(): void;
};

type Channel = { listeners: Set<Listener>; streaming: Map<string, Streaming> };

/** Tells listeners of a conversation's commits, and keeps the steps in flight for one who joins in the middle. */
export class Feed {
  readonly #channels = new Map<string, Channel>();

  subscribe(conversationId: string, listener: Listener): () => void {
    const channel = this.#channel(conversationId);
    channel.listeners.add(listener);
    return () => {
      channel.listeners.delete(listener);
      this.#prune(conversationId);
    };
  }

  streaming(conversationId: string): ReadonlyMap<string, Streaming> | undefined {
    return this.#channels.get(conversationId)?.streaming;
  }

  publish(conversationId: string, events: readonly JournalEvent[]): void {
    for (const listener of this.#channels.get(conversationId)?.listeners ?? []) listener.events(events);
  }

  showProgress(conversationId: string, sessionId: string, progress: StepProgress | { kind: "end" }): void {
    const { streaming, listeners } = this.#channel(conversationId);
    const current = (progress.kind !== "restart" && streaming.get(sessionId)) || { text: "", reasoning: "" };
    streaming.set(sessionId, current);
    if (progress.kind === "text" || progress.kind === "reasoning") current[progress.kind] += progress.delta;
    if (progress.kind === "wait") current.waiting = progress.reason;
    if (progress.kind === "end") streaming.delete(sessionId);
    for (const listener of listeners) listener.progress(sessionId);
    this.#prune(conversationId);
  }

  close(conversationId?: string): void {
    const channels = conversationId === undefined ? [...this.#channels.values()] : [this.#channels.get(conversationId)];
    for (const channel of channels) for (const listener of channel?.listeners ?? []) listener.closed();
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
