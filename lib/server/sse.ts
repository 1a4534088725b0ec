import type { Update } from "../runtime/types.ts";
import { getApp } from "./app.ts";

const KEEP_ALIVE_MS = 15_000;
const HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

export function sseFrame(event: string, data: unknown, id?: number): string {
  return `${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

export function framesOf(update: Update): string {
  if ("progress" in update) return sseFrame("progress", update.progress);
  return update.events.map((event) => sseFrame(event.type, event, event.seq)).join("");
}

/**
 * Streams what `open` gives, each item as one write. An item is taken only once the last has been sent, so a reader
 * that never drains costs no memory. If `open` rejects, so does this, before any byte goes out. The signal aborts when
 * the reader leaves, its sign-in ends or the server shuts down.
 */
export async function sseResponse<Item>(
  request: Request,
  open: (signal: AbortSignal) => Promise<AsyncIterable<Item>> | AsyncIterable<Item>,
  format: (item: Item) => string,
): Promise<Response> {
  const { access, closing, log } = getApp();
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const items = (await open(ended.signal))[Symbol.asyncIterator]();
  let isWaiting = false;
  let isCancelled = false;

  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      // The first bytes push the headers out, which tells the client that the stream is open.
      controller.enqueue(Buffer.from(": open\n\n"));
      const keepAlive = setInterval(() => {
        if (isWaiting && Number(controller.desiredSize) > 0) controller.enqueue(Buffer.from(": keep-alive\n\n"));
        access.identify(request.headers).then((user) => user ?? end(), end);
      }, KEEP_ALIVE_MS);
      ended.signal.addEventListener("abort", () => {
        clearInterval(keepAlive);
        items.return?.().catch(() => {});
        if (!isCancelled) controller.close();
      });
      for (const signal of [closing, request.signal]) {
        if (signal.aborted) end();
        else signal.addEventListener("abort", end, { signal: ended.signal });
      }
    },
    async pull(controller) {
      isWaiting = true;
      try {
        const next = await items.next();
        if (next.done) end();
        else if (!ended.signal.aborted) controller.enqueue(Buffer.from(format(next.value) || ":\n\n"));
      } catch (error) {
        if (!ended.signal.aborted) log.warn({ err: error }, "A stream ended early");
        end();
      }
      isWaiting = false;
    },
    cancel() {
      isCancelled = true;
      end();
    },
  });
  return new Response(stream, { headers: HEADERS });
}
