import { setMaxListeners } from "node:events";
import { TransformStream } from "node:stream/web";
import { type Cursors, HEARTBEAT_MS, type StreamMessage } from "@/components/live/stream-message.ts";
import type { Runtime } from "@/lib/runtime/types.ts";

/** Merges several conversations and the news of the user's lists. Each source waits for the reader, so nothing piles up. */
export function multiplex(
  runtime: Runtime,
  ownerId: string,
  cursors: Cursors,
  signal: AbortSignal,
): AsyncIterable<StreamMessage> {
  const { readable, writable } = new TransformStream<StreamMessage, StreamMessage>();
  const writer = writable.getWriter();
  const fail = (error: unknown): void => void writer.abort(error).catch(() => {});

  const unread = new Set<string>();
  function nudge(kind: "list" | "heartbeat"): void {
    if (unread.has(kind)) return;
    unread.add(kind);
    writer.write({ kind }).then(() => unread.delete(kind), fail);
  }
  async function pump(id: string, after: number): Promise<void> {
    try {
      for await (const update of await runtime.follow({ ownerId, sessionId: id }, after, signal)) {
        await writer.write({ kind: "update", id, update });
      }
    } catch (error) {
      if ((error as { code?: string } | undefined)?.code !== "not_found") throw error;
    }
    if (!signal.aborted) await writer.write({ kind: "gone", id });
  }

  // Each conversation listens to the signal, which Node would take for a leak.
  setMaxListeners(0, signal);
  const stopWatching = runtime.watchConversations(ownerId, () => nudge("list"));
  const heartbeat = setInterval(nudge, HEARTBEAT_MS, "heartbeat");
  signal.addEventListener("abort", () => {
    stopWatching();
    clearInterval(heartbeat);
    fail(signal.reason);
  });
  nudge("list");
  for (const [id, after] of cursors) pump(id, after).catch(fail);
  return readable;
}
