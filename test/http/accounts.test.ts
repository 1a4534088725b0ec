import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Api, apiClient } from "../support/server/api.ts";
import { addMember, cookiesOf, invitationToken, PASSWORD, post } from "../support/server/members.ts";
import type { TestServer } from "../support/server.ts";
import { type Scripted, startScripted } from "./workspace.ts";

let scripted: Scripted;
let server: TestServer;
let stranger: Api;

beforeAll(async () => {
  scripted = await startScripted(() => ({ text: "Hello." }));
  server = scripted.server;
  stranger = apiClient(server.url);
});
afterAll(() => scripted.close());

const accept = (token, email, password = PASSWORD) =>
  post(stranger, "/api/auth/accept-invitation", { token, email, password, name: "Member" });
const signIn = (email, password = PASSWORD, headers?) =>
  post(stranger, "/api/auth/sign-in", { email, password }, headers);
const statusAs = async (api: Api) => (await api.fetch("/api/me")).status;

async function tokenFor(api: Api) {
  const { id, token } = await api.json("POST", "/api/tokens", { name: "script" });
  return { id, token, api: apiClient(server.url, { authorization: `Bearer ${token}` }) };
}

test("an invitation admits one person, even when two use it at once", async () => {
  const token = await invitationToken(server);
  const responses = await Promise.all([accept(token, "one@example.com"), accept(token, "two@example.com")]);
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 404]);
});

test("there is no way in without an open invitation", async () => {
  const { id, link } = await server.api.json("POST", "/api/invitations", {});
  await server.api.json("DELETE", `/api/invitations/${id}`);
  for (const token of [link.split("/").at(-1), "invented", ""]) {
    expect((await accept(token, "uninvited@example.com")).status).toBe(404);
  }
  expect((await post(stranger, "/api/auth/sign-up/email", { email: "a@example.com", password: PASSWORD })).ok).toBe(
    false,
  );
});

test("a mistake in the form does not use up the invitation", async () => {
  const token = await invitationToken(server, "named@example.com");
  expect(await (await accept(token, "named@example.com", "short")).text()).toContain("at least 10 characters");
  expect(await (await accept(token, "other@example.com")).text()).toContain("is for named@example.com");
  expect((await accept(token, " Named@Example.com ")).status).toBe(200);
});

test("only an invitation made for a member's own address resets their password", async () => {
  const { email, api } = await addMember(server, "forgetful");
  expect((await accept(await invitationToken(server), email, "another password")).status).toBe(409);
  expect((await accept(await invitationToken(server, email), email, "another password")).status).toBe(200);
  expect(await statusAs(api)).toBe(401);
  expect([(await signIn(email)).status, (await signIn(email, "another password")).status]).toEqual([401, 200]);
});

test("a member signs in with a password, and signing out ends that sign-in alone", async () => {
  const member = await addMember(server, "returning");
  const response = await signIn(member.email);
  expect(response.headers.getSetCookie()[0]).toMatch(/HttpOnly; SameSite=Lax/);
  const api = apiClient(server.url, { cookie: cookiesOf(response) });
  expect(await api.json("GET", "/api/me")).toMatchObject({ id: member.id, name: "returning", role: "member" });
  await api.json("POST", "/api/auth/sign-out");
  expect([await statusAs(api), await statusAs(member.api)]).toEqual([401, 200]);
});

test("guessing a password is stopped after ten tries, whatever address the guesser claims", async () => {
  const { email } = await addMember(server, "target");
  const guesses = Array.from({ length: 14 }, (_, n) =>
    signIn(email, `guess ${n}`, { "x-forwarded-for": `192.0.2.${n}` }),
  );
  const statuses = (await Promise.all(guesses)).map(({ status }) => status).sort();
  expect(statuses).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  expect((await signIn(email)).status).toBe(429);
});

test("an API token acts as its user, is stored only as a hash, and stops when revoked", async () => {
  const member = await addMember(server, "scripter");
  const { id, token, api } = await tokenFor(member.api);
  expect(await api.json("GET", "/api/me")).toMatchObject({ id: member.id });
  expect(await api.json("GET", "/api/tokens")).toEqual({
    tokens: [{ id, name: "script", createdAt: expect.any(Number) }],
  });
  for (const file of await readdir(join(server.dir, ".muster"), { withFileTypes: true })) {
    if (file.isFile()) expect((await readFile(join(file.parentPath, file.name))).includes(token)).toBe(false);
  }
  expect((await server.api.fetch(`/api/tokens/${id}`, { method: "DELETE" })).status).toBe(404);
  await member.api.json("DELETE", `/api/tokens/${id}`);
  expect(await statusAs(api)).toBe(401);
});

test("a member can neither invite nor manage members", async () => {
  const { id, api } = await addMember(server, "ambitious");
  const calls = ["GET /api/members", `PATCH /api/members/${id}`, `DELETE /api/members/${id}`];
  for (const call of [...calls, "GET /api/invitations", "POST /api/invitations", "DELETE /api/invitations/any"]) {
    const [method, path] = call.split(" ");
    expect((await api.fetch(path, { method })).status, call).toBe(403);
  }
});

test("removing a member ends their sign-ins and tokens", async () => {
  const member = await addMember(server, "leaver");
  const { api } = await tokenFor(member.api);
  expect(await statusAs(api)).toBe(200);
  await server.api.json("DELETE", `/api/members/${member.id}`);
  expect([await statusAs(member.api), await statusAs(api), (await signIn(member.email)).status]).toEqual([
    401, 401, 401,
  ]);
});

test("a monthly cap pauses a member's run, and only the owner can lift it", async () => {
  const { id, api } = await addMember(server, "spender");
  await server.api.json("PATCH", `/api/members/${id}`, { monthlyCap: 0 });
  expect((await server.api.json("GET", "/api/members")).members.at(-1)).toMatchObject({ id, monthlyCap: 0, spent: 0 });
  const session = await api.createSession();
  await api.act(session, "run", { message: "Hi" });
  expect((await api.until(session)).status).toBe("waiting");
  await api.act(session, "resume");
  expect((await api.until(session)).status).toBe("waiting");
  expect(scripted.model.requests).toEqual([]);

  await server.api.json("PATCH", `/api/members/${id}`, { monthlyCap: null });
  await api.act(session, "resume");
  expect((await api.until(session)).messages.at(-1).text).toBe("Hello.");
});
