import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { actionResultSchema, createdSchema } from "../../api/response-schema.ts";
import { parseEvent } from "../../journal/events.ts";
import { fileSchema } from "../../journal/records.ts";
import { snapshotSchema } from "../../journal/snapshot.ts";
import { progressSchema } from "../../journal/wire.ts";
import type { Update } from "../../runtime/types.ts";
import type { Client } from "./client.ts";

/** Long enough for a server to be restarted. */
const OUTAGE_MS = 30_000;
const RETRY_MS = 250;

const failureSchema = z.object({ error: z.string() });

export function httpClient(url: string, token: string): Client {
  /** Repeats a request until the server is back. Its key makes the repeats count once. */
  async function request(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": randomUUID() };
    const giveUpAt = performance.now() + OUTAGE_MS;
    do {
      const response = await fetch(`${url}/api/sessions${path}`, { ...init, headers }).catch(() => undefined);
      if (response?.ok) return response;
      if (response && response.status !== 503) throw await failureOf(response);
      await response?.body?.cancel();
      await delay(RETRY_MS, undefined, { signal: init.signal ?? undefined });
    } while (performance.now() < giveUpAt);
    throw new Error(`The server at ${url} has stopped answering. Unfinished work goes on when it starts again.`);
  }
  const json = async (path: string, init?: RequestInit): Promise<unknown> => (await request(path, init)).json();
  const post = (path: string, body: object = {}): Promise<unknown> =>
    json(path, { method: "POST", body: JSON.stringify(body) });
  const at = (...segments: string[]): string => `/${segments.map(encodeURIComponent).join("/")}`;

  async function* follow(id: string, signal: AbortSignal): AsyncGenerator<Update> {
    let cursor = 0;
    while (!signal.aborted) {
      const response = await request(`${at(id, "events")}?after=${cursor}`, { signal });
      for await (const { event, data } of messagesOf(response)) {
        if (event === "progress") {
          yield { progress: progressSchema.parse(JSON.parse(data)) };
        } else {
          const stored = parseEvent(JSON.parse(data));
          cursor = stored.seq;
          yield { events: [stored] };
        }
      }
    }
  }

  return {
    url,
    follow,
    createSession: async (worker) => createdSchema.parse(await post("", { worker })).id,
    async attach(id, path, bytes) {
      const init = { method: "PUT", body: bytes as Uint8Array<ArrayBuffer> };
      return fileSchema.parse(await json(at(id, "files", ...path.split("/")), init)).path;
    },
    act: async (id, name, input) => actionResultSchema.parse(await post(at(id, "actions", name), input)),
    snapshot: async (id) => snapshotSchema.parse(await json(at(id))),
    download: async (id, path) =>
      new Uint8Array(await (await request(at(id, "files", ...path.split("/")))).arrayBuffer()),
    close: async () => {},
  };
}

/** Ends when the connection does, for whatever reason. */
async function* messagesOf({ body }: Response): AsyncGenerator<{ event?: string; data: string }> {
  const reader = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (;;) {
    const next = await reader?.read().catch(() => undefined);
    if (!next?.value) return;
    yield next.value;
  }
}

async function failureOf(response: Response): Promise<Error> {
  const { data } = failureSchema.safeParse(await response.json().catch(() => undefined));
  return new Error(data?.error ?? `The server answered with status ${response.status}.`);
}
