import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient } from "../support/server/api.ts";
import { cookiesOf } from "../support/server/members.ts";
import { startServer, type TestServer } from "../support/server.ts";

let server: TestServer;

beforeAll(async () => {
  server = await startServer({ env: { MUSTER_LOG_LEVEL: "debug" } });
});
afterAll(() => server.close());

const visit = (url: string, headers = {}) => fetch(url, { redirect: "manual", headers });

test("an empty folder gets the starter, a private token and the demo model, and says so", async () => {
  expect(server.output()).toMatch(/starter team was written.*demo model/s);
  expect(await server.api.json("GET", "/api/workers")).toMatchObject({
    defaultWorker: "coordinator",
    demo: true,
    problems: [],
  });
  expect((await stat(join(server.dir, ".muster/token"))).mode & 0o777).toBe(0o600);
  const record = JSON.parse(await readFile(join(server.dir, ".muster/server.json"), "utf8"));
  expect(record).toEqual({ url: server.url, pid: server.pid });
  expect(await (await visit(`${server.url}/api/health`)).json()).toEqual({ ok: true });
});

test("the link becomes a cookie that scripts cannot read and that does not hold the token", async () => {
  const response = await visit(server.link);
  expect([response.status, response.headers.get("location")]).toEqual([303, "/"]);
  expect(response.headers.get("set-cookie")).toMatch(/; HttpOnly; SameSite=Lax$/);
  const cookie = cookiesOf(response);
  expect(cookie).not.toContain(server.token);
  expect(await apiClient(server.url, { cookie }).json("GET", "/api/me")).toMatchObject({ id: "owner", role: "owner" });
  expect((await visit(`${server.url}/api/me`, { cookie: cookie.replace("=", "=9") })).status).toBe(401);

  await expect.poll(server.output).toContain('"path":"/api/me","status":401');
  const logs = server.output().replace(server.link, "");
  for (const secret of [server.token, cookie.split(".")[1]]) expect(logs).not.toContain(secret);
});

test("a wrong link sets no cookie and leads to the sign-in page", async () => {
  const { headers } = await visit(`${server.url}/?token=wrong`);
  expect([headers.get("location"), headers.get("set-cookie")]).toEqual(["/sign-in?error=link", null]);
});

test.for(["/sign-in", "/no-such-page"])("every script of %s carries a nonce that is new each time", async (path) => {
  const [page, again] = await Promise.all([visit(server.url + path), visit(server.url + path)]);
  const policy = page.headers.get("content-security-policy");
  expect(policy).toMatch(/img-src 'self' data: blob:;.*frame-ancestors 'none'/);
  expect(again.headers.get("content-security-policy")).not.toBe(policy);
  const scripts = (await page.text()).match(/<script[^>]*>/g);
  expect(scripts.filter((script) => !script.includes(`nonce="${/'nonce-(.+?)'/.exec(policy)[1]}"`))).toEqual([]);
});

test("a second server on the same data, a taken port and an open host are each refused in plain words", async () => {
  const refusal = (options) =>
    startServer(options).then(
      (other) => other.close(),
      (error) => error.message,
    );
  const [second, taken, open] = await Promise.all([
    refusal({ dir: server.dir }),
    refusal({ port: Number(new URL(server.url).port) }),
    refusal({ args: ["--host", "0.0.0.0"] }),
  ]);
  expect(second).toContain(`already being served at ${server.url} by process ${server.pid}`);
  expect(taken).toMatch(/exited with 1:.*another program is using it.*--port/s);
  expect(open).toContain("--public-url");
  expect(second + taken + open).not.toMatch(/\n\s+at /);
});

test("SIGTERM ends open streams and exits cleanly, and the token and data are there after a restart", async () => {
  const { id, cursor } = await server.api.snapshot(await server.api.createSession());
  const stream = await server.api.events(id, { after: cursor });
  expect(await server.kill("SIGTERM")).toBe(0);
  expect(await stream.next()).toBeUndefined();
  await expect(stat(join(server.dir, ".muster/server.json"))).rejects.toThrow("ENOENT");
  await server.restart();
  expect(await server.api.snapshot(id)).toMatchObject({ id, cursor });
});

test("a .env as Notepad saves it is read, and two workspaces name their cookies apart", async () => {
  const other = await startServer({ files: { ".env": "\ufeffMUSTER_TOKEN=from-the-file\r\n" } });
  const names = await Promise.all([server, other].map(async ({ link }) => cookiesOf(await visit(link)).split("=")[0]));
  await other.close();
  expect(other.token).toBe("from-the-file");
  expect(names[0]).not.toBe(names[1]);
});
