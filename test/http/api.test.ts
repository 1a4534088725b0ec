import { once } from "node:events";
import { request } from "node:http";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { delegateActionSchemas, sessionActionSchemas, taskToolSchemas } from "../../lib/journal/action-schema.ts";
import { snapshotSchema } from "../../lib/journal/snapshot.ts";
import type { Api } from "../support/server/api.ts";
import { planOf, type Scripted, startScripted } from "./workspace.ts";

let scripted: Scripted;
let api: Api;

beforeAll(async () => {
  const files = { "skills/broken/SKILL.md": "---\ndescription: Broken.\nworkers: [a]\n---\nBody.\n" };
  scripted = await startScripted(planOf(["First", "Second"]), { files });
  api = scripted.server.api;
});
afterAll(() => scripted.close());

async function finishedRun(message = "Go") {
  const id = await api.createSession("coordinator");
  expect(await api.act(id, "run", { message })).toMatchObject({ ok: true });
  return api.until(id);
}

async function failure(path: string, init?) {
  const response = await api.fetch(path, init);
  return `${response.status} ${(await response.json()).error}`;
}

test("a run drains its board, and its parts can be read whole", async () => {
  const snapshot = snapshotSchema.parse(await finishedRun());
  const base = `/api/sessions/${snapshot.id}`;
  expect(snapshot.messages.at(-1)).toMatchObject({ role: "assistant", text: "All done." });
  expect(await api.json("GET", `${base}/tasks/t_2`)).toMatchObject({ goal: "Second", output: "A result." });
  const { entries } = await api.json("GET", `${base}/transcript`);
  expect((await api.json("GET", `${base}/prompts/${entries.at(-1).id}`)).system).toContain("COORDINATOR");
  expect(await api.snapshot(snapshot.boards[0].tasks[0].sessionId)).toMatchObject({ status: "idle" });
});

test("conversations are listed, searched and deleted", async () => {
  const { id } = await finishedRun("Count the zebras");
  const found = async () => (await api.json("GET", "/api/sessions?search=zebras&before=&limit=5")).conversations;
  await expect.poll(found).toMatchObject([{ id }]);
  expect(await api.json("GET", "/api/inbox")).toEqual({ conversations: [] });
  await api.json("DELETE", `/api/sessions/${id}`);
  expect(await found()).toEqual([]);
  expect(await failure(`/api/sessions/${id}`)).toMatch(/^404 \w*not_found: /);
});

test("the roster has each worker's skills, and the files with errors", async () => {
  expect(await api.json("GET", "/api/workers")).toMatchObject({
    workers: [{ id: "coordinator", skills: [{ name: "team", argumentHint: "a topic" }] }],
    defaultWorker: "coordinator",
    demo: false,
    problems: [{ name: "broken" }],
  });
});

test("a repeat with the same Idempotency-Key changes nothing, even when both arrive together", async () => {
  const twice = (call) => Promise.all([call(), call()]);
  const [first, second] = await twice(() => api.json("POST", "/api/sessions", {}, { "idempotency-key": "new chat" }));
  expect(second).toEqual(first);
  const results = await twice(() => api.act(first.id, "run", { message: "Once" }, { "idempotency-key": "send" }));
  expect(results[1]).toEqual(results[0]);
  expect((await api.until(first.id)).messages.filter(({ role }) => role === "user")).toHaveLength(1);
});

describe("the event stream", () => {
  test("follows a run live, and resumes after any event with no gap or repeat", async () => {
    const id = await api.createSession();
    const live = await api.events(id);
    await api.act(id, "run", { message: "Go" });
    const { cursor } = await api.until(id);
    const frames = await live.until((frame) => frame.id === cursor);
    const stored = frames.filter(({ event }) => event !== "progress");
    expect(stored.map((frame) => frame.id)).toEqual(Array.from({ length: cursor }, (_, index) => index + 1));
    expect(frames.filter((frame) => frame.event === "progress" && frame.id)).toEqual([]);
    expect(stored.findLast(({ event }) => event === "task-change").data).toMatchObject({ status: "completed" });

    for (const options of [{ after: 5 }, { after: 1, headers: { "last-event-id": "5" } }]) {
      const resumed = await api.events(id, options);
      expect(await resumed.until((frame) => frame.id === cursor)).toEqual(stored.slice(5));
      await resumed.close();
    }
    const { events } = await api.json("GET", `/api/sessions/${id}/journal?after=5`);
    expect(events).toEqual(stored.slice(5).map(({ data }) => data));
    await live.close();
  });

  test("ends when its conversation is deleted", async () => {
    const { id, cursor } = await api.snapshot(await api.createSession());
    const stream = await api.events(id, { after: cursor });
    await api.json("DELETE", `/api/sessions/${id}`);
    expect(await stream.next()).toBeUndefined();
  });
});

describe("bad requests", () => {
  test.for([
    ["run", "{broken", /^400 bad_request: The body is not JSON/],
    ["run", "", /^400 invalid_input: message/],
    ["run", '{"message":7}', /^400 invalid_input: message/],
    ["run", "[".repeat(100_000) + "]".repeat(100_000), /^400 bad_request: .*64 levels/],
    ["run", JSON.stringify({ message: "x".repeat(3_000_000) }), /^413 too_large: .*2 MB/],
    ["noSuchAction", "{}", /^40[04] .*noSuchAction/],
  ])("%# to %s names its cause", async ([name, body, expected]) => {
    const id = await api.createSession();
    expect(await failure(`/api/sessions/${id}/actions/${name}`, { method: "POST", body })).toMatch(expected);
  });

  test("a bad query, an unknown worker and an unknown path name their cause", async () => {
    expect(await failure("/api/sessions?limit=many")).toBe("400 bad_request: limit: must be a whole number");
    expect(await failure("/api/sessions", { method: "POST", body: '{"worker":"nobody"}' })).toMatch(/^40[04] .*nobody/);
    expect(await failure("/api/sessions/unknown/events")).toMatch(/^404 \w*not_found: /);
    expect(await failure("/api/sessions/%E0%A4%A")).toMatch(/^400 bad_request: /);
    expect(await failure("/api/nothing/here")).toMatch(/^404 \w*not_found: /);
  });

  test("a refused action is a 200, and an empty body means no input", async () => {
    const id = await api.createSession();
    expect(await api.act(id, "cancelTask", { taskId: "t_9" })).toMatchObject({ ok: false });
    expect(await api.act(id, "stop")).toMatchObject({ ok: true });
  });

  test("a chunked body is refused once it passes the limit, before it has ended", async () => {
    const upload = request(`${scripted.server.url}/api/sessions`, { method: "POST", headers: api.headers });
    upload.write(Buffer.alloc(3_000_000, " "));
    const [response] = await once(upload, "response");
    expect(response.statusCode).toBe(413);
    upload.destroy();
  });

  test("a server action's body has the same limit", async () => {
    expect(await failure("/", { method: "POST", body: "x".repeat(3_000_000) })).toMatch(/^413 too_large: /);
  });

  test("no action body causes a server error", async () => {
    const { id, boards } = await finishedRun();
    const schemas = Object.entries({ ...sessionActionSchemas, ...delegateActionSchemas });
    for (const [name, schema] of Object.entries(taskToolSchemas)) schemas.push([`${name}_tasks`, schema]);
    const likely = fc.constantFrom(
      "t_1",
      boards[0].id,
      "helper",
      "coordinator",
      "__proto__",
      "\0",
      "\ud800",
      ["t_1"],
      {},
    );
    const value = fc.oneof({ arbitrary: likely, weight: 4 }, fc.string({ unit: "binary" }), fc.jsonValue());
    const calls = schemas.map(([name, { shape }]) => {
      const shaped = fc.record(Object.fromEntries(Object.keys(shape).map((key) => [key, value])), { requiredKeys: [] });
      return fc.tuple(
        fc.constant(name),
        fc.oneof({ arbitrary: fc.oneof(shaped.map(JSON.stringify)), weight: 6 }, fc.json(), fc.string()),
      );
    });
    const holds = fc.asyncProperty(fc.oneof(...calls), async ([name, body]) => {
      const response = await api.fetch(`/api/sessions/${id}/actions/${name}`, { method: "POST", body });
      expect([200, 400], await response.text()).toContain(response.status);
    });
    await fc.assert(holds, { seed: 7, numRuns: 400 });
  });
});
