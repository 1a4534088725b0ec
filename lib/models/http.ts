import type { Dispatcher } from "undici";

let agent: Promise<Dispatcher> | undefined;

/**
 * The part of `fetch` that provider packages use, at about half its CPU. It follows no redirect, so a key stays at the
 * address it was given for, and it has no time limit once connected: the caller keeps its own.
 */
export async function providerFetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  agent ??= import("undici").then(
    ({ Agent }) => new Agent({ connect: { timeout: 4_000 }, headersTimeout: 0, bodyTimeout: 0 }),
  );
  const { origin, pathname, search } = new URL(String(input));
  const { statusCode, headers, body } = await (await agent).request({
    origin,
    path: pathname + search,
    method: init.method ?? "GET",
    headers: init.headers as Record<string, string>,
    body: init.body as string | undefined,
    signal: init.signal,
  });
  const chunks = body[Symbol.asyncIterator]();
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
  return new Response(stream, { status: statusCode, headers: headers as Record<string, string> });
}
