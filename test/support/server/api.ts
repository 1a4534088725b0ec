import { setTimeout as delay } from "node:timers/promises";
import type { ActionResult } from "../../../lib/journal/action-schema.ts";
import type { Snapshot } from "../../../lib/journal/snapshot.ts";
import { type EventStream, readEvents } from "./sse.ts";

type HeaderMap = Record<string, string>;

export type Api = {
  headers: HeaderMap;
  /** Follows no redirect and throws on no status. */
  fetch(path: string, init?: RequestInit & { headers?: HeaderMap }): Promise<Response>;
  /** Sends and reads JSON. Throws unless the status is 2xx. */
  json<Result>(method: string, path: string, body?: unknown, headers?: HeaderMap): Promise<Result>;
  createSession(worker?: string): Promise<string>;
  act(id: string, name: string, input?: unknown, headers?: HeaderMap): Promise<ActionResult>;
  snapshot(id: string): Promise<Snapshot>;
  /** The first snapshot that passes; by default, the first that is not working. */
  until(id: string, passes?: (snapshot: Snapshot) => boolean): Promise<Snapshot>;
  events(id: string, options?: { after?: number; headers?: HeaderMap }): Promise<EventStream>;
};

export function apiClient(url: string, headers: HeaderMap = {}): Api {
  const api: Api = {
    headers,
    fetch: (path, init) =>
      fetch(url + path, { redirect: "manual", ...init, headers: { ...headers, ...init?.headers } }),
    async json(method, path, body, extra) {
      const response = await api.fetch(path, {
        method,
        body: JSON.stringify(body),
        headers: { "content-type": "application/json", ...extra },
      });
      if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
      return response.json();
    },
    createSession: async (worker) => (await api.json<{ id: string }>("POST", "/api/sessions", { worker })).id,
    act: (id, name, input, extra) => api.json("POST", `/api/sessions/${id}/actions/${name}`, input, extra),
    snapshot: (id) => api.json("GET", `/api/sessions/${id}`),
    async until(id, passes = (snapshot) => snapshot.status !== "working") {
      const deadline = Date.now() + 45_000;
      for (;;) {
        const snapshot = await api.snapshot(id);
        if (passes(snapshot)) return snapshot;
        if (Date.now() > deadline) throw new Error(`The session never got there: ${JSON.stringify(snapshot)}`);
        await delay(20);
      }
    },
    async events(id, { after, headers: extra } = {}) {
      return readEvents(await api.fetch(`/api/sessions/${id}/events?after=${after ?? ""}`, { headers: extra }));
    },
  };
  return api;
}
