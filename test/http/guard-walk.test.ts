import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { addMember } from "../support/server/members.ts";
import { rawRequest } from "../support/server/raw-request.ts";
import { actions, pages, routes } from "./surface.ts";
import { planOf, type Scripted, startScripted } from "./workspace.ts";

const PUBLIC_ROUTES = ["GET /api/health", "POST /api/auth/sign-in", "POST /api/auth/accept-invitation"];
const PUBLIC_PAGES = ["/sign-in", "/invite/[token]"];
const SECRET = "the-owners-secret";

let scripted: Scripted;
let owner: Record<string, string>;
let member: Record<string, string>;
let before: Snapshot;

beforeAll(async () => {
  scripted = await startScripted(planOf([SECRET]));
  const { api } = scripted.server;
  const id = await api.createSession();
  await api.fetch(`/api/sessions/${id}/files/notes.txt`, { method: "PUT", body: SECRET });
  await api.act(id, "run", { message: SECRET });
  before = await api.until(id);
  owner = api.headers;
  const { token } = await (await addMember(scripted.server, "second")).api.json("POST", "/api/tokens", {
    name: "walk",
  });
  member = { authorization: `Bearer ${token}` };
});
afterAll(() => scripted.close());

/** Every parameter names something of the owner's. */
function urlOf(path: string): string {
  const values = { name: "rename", taskId: "t_1", path: "notes.txt", stepId: before.messages.at(-1)?.id };
  const filled = path.replace(/\[+\.*(\w+)\]+/g, (_, name) => values[name] ?? before.id);
  return scripted.server.url + filled;
}

const input = () => ({ id: before.id, sessionId: before.id, conversationId: before.id, title: "Taken" });

function callRoute({ method, path }, headers) {
  return rawRequest(urlOf(path), { method, headers, body: /^P/.test(method) ? JSON.stringify(input()) : undefined });
}

function callAction({ id, path }, headers) {
  const sent = { origin: scripted.server.url, "next-action": id, "content-type": "text/plain", ...headers };
  return rawRequest(urlOf(path), { method: "POST", headers: sent, body: JSON.stringify([input()]) });
}

const openPage = ({ path }, headers) => rawRequest(urlOf(path), { headers });

const everything = [
  ...routes.map((route) => ({ name: route.name, call: (headers) => callRoute(route, headers) })),
  ...pages.map((page) => ({ name: `page ${page.path}`, call: (headers) => openPage(page, headers) })),
  ...actions.map((action) => ({ name: action.name, call: (headers) => callAction(action, headers) })),
];

test("the walk finds the routes and pages, the public ones among them", () => {
  expect(routes.map(({ name }) => name)).toEqual(
    expect.arrayContaining([...PUBLIC_ROUTES, "DELETE /api/sessions/[id]"]),
  );
  expect(pages.map(({ path }) => path)).toEqual(expect.arrayContaining([...PUBLIC_PAGES, "/"]));
});

describe("a stranger", () => {
  test.for(routes.filter(({ name }) => !PUBLIC_ROUTES.includes(name)))("gets a 401 from $name", async (route) => {
    for (const headers of [{}, { authorization: "Bearer wrong" }]) {
      expect((await callRoute(route, headers)).status).toBe(401);
    }
  });

  test.for(pages.filter(({ path }) => !PUBLIC_PAGES.includes(path)))("is sent to sign in by $path", async (page) => {
    const { headers, text } = await openPage(page, {});
    expect(headers.location ?? text).toMatch(/^\/sign-in$|NEXT_REDIRECT;replace;\/sign-in/);
    expect(text).not.toContain(SECRET);
    // A layout's check is not enough: a client can ask for the page's segment alone.
    expect(page.source).toMatch(/\brequire(User|Owner)\(/);
  });

  test("is refused by every server action", async () => {
    for (const action of actions) expect((await callAction(action, {})).text, action.name).toContain('"unauthorized: ');
  });
});

test.for(everything)("$name refuses the owner's token from a foreign Host or Origin", async ({ call }) => {
  const foreign = [
    { host: "rebound.example" },
    { host: "rebound.example", origin: "http://rebound.example" },
    { origin: "https://elsewhere.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ];
  for (const headers of foreign) expect((await call({ ...owner, ...headers })).status).toBe(403);
});

describe("a second user", () => {
  test.for(routes.filter(({ path }) => path.startsWith("/api/sessions/")))("gets a 404 from $name", async (route) => {
    expect((await callRoute(route, member)).status).toBe(404);
  });

  test("reads and changes nothing of the owner's, anywhere", async () => {
    for (const { name, call } of everything) expect((await call(member)).text, name).not.toContain(SECRET);
    expect(await scripted.server.api.snapshot(before.id)).toEqual(before);
  });
});

test("the same addresses do reach the owner's data for the owner", async () => {
  for (const route of routes.filter(({ name }) => name.startsWith("GET /api/sessions/"))) {
    expect((await callRoute(route, owner)).status, route.name).toBe(200);
  }
});
