import type { JournalEvent } from "@/lib/journal/events.ts";
import { reduce, replay } from "@/lib/journal/reduce.ts";
import type { ConversationState } from "@/lib/journal/state.ts";
import type { Progress } from "@/lib/journal/wire.ts";
import type { Update } from "@/lib/runtime/types.ts";
import { addTopics, type Topic } from "./topics.ts";

/** All that a step in flight has streamed so far. */
export type Streamed = Pick<Progress, "text" | "reasoning" | "waiting">;

/**
 * A conversation's events and the state folded from them. It knows no network: a live page feeds it with `apply`, and
 * a replay makes one from a slice of another's `events`. The state is changed in place, so each topic has a version.
 */
export class ConversationStore {
  readonly state: ConversationState;
  /** Event number `n` is at index `n - 1`. */
  readonly events: JournalEvent[];
  readonly #streamed = new Map<string, Streamed>();
  readonly #versions = new Map<Topic, number>();
  readonly #listeners = new Map<Topic, Set<() => void>>();

  constructor(id: string, events: readonly JournalEvent[]) {
    this.events = [...events];
    this.state = replay(id, events);
  }

  /** Skips events that it has, and tells each listener once. Stops and answers false if an event is missing. */
  apply(updates: readonly Update[]): boolean {
    const topics = new Set<Topic>();
    const whole = updates.every((update) =>
      "events" in update
        ? update.events.every((event) => this.#fold(event, topics))
        : this.#stream(update.progress, topics),
    );
    for (const topic of topics) this.#versions.set(topic, this.version(topic) + 1);
    const listeners = new Set([...topics].flatMap((topic) => [...(this.#listeners.get(topic) ?? [])]));
    for (const listener of listeners) listener();
    return whole;
  }

  streamed(sessionId: string): Streamed | undefined {
    return this.#streamed.get(sessionId);
  }

  version(topic: Topic): number {
    return this.#versions.get(topic) ?? 0;
  }

  subscribe(topic: Topic, listener: () => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  #fold(event: JournalEvent, topics: Set<Topic>): boolean {
    if (event.seq <= this.state.cursor) return true;
    if (event.seq > this.state.cursor + 1) return false;
    reduce(this.state, event);
    this.events.push(event);
    addTopics(topics, this.state, event);
    const endsStep = event.type === "step-finished" || event.type === "turn-ended";
    if (endsStep && this.#streamed.delete(event.sessionId)) topics.add(`progress:${event.sessionId}`);
    return true;
  }

  #stream({ sessionId, reset, text, reasoning, waiting }: Progress, topics: Set<Topic>): true {
    const before = (reset ? undefined : this.#streamed.get(sessionId)) ?? { text: "", reasoning: "" };
    this.#streamed.set(sessionId, { text: before.text + text, reasoning: before.reasoning + reasoning, waiting });
    topics.add(`progress:${sessionId}`);
    return true;
  }
}
