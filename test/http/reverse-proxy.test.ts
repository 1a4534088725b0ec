import { once } from "node:events";
import { createServer, request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient } from "../support/server/api.ts";
import { cookiesOf, PASSWORD, post } from "../support/server/members.ts";
import { rawRequest } from "../support/server/raw-request.ts";
import { planOf, type Scripted, startScripted } from "./workspace.ts";

const PUBLIC = "https://muster.example";
let scripted: Scripted;
let upstreamHost: string;

/** Stands where a proxy that ends TLS would: it passes on the Host that it is set to, and says the scheme was https. */
const proxy = createServer((incoming, response) => {
  const headers = { ...incoming.headers, host: upstreamHost, "x-forwarded-proto": "https" };
  const upstream = request(scripted.server.url + incoming.url, { method: incoming.method, headers }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  });
  incoming.pipe(upstream).on("error", () => response.destroy());
  response.on("close", () => upstream.destroy());
});

beforeAll(async () => {
  scripted = await startScripted(planOf(["Only"]), { env: { MUSTER_PUBLIC_URL: PUBLIC } });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
});
afterAll(async () => {
  proxy.close();
  await scripted.close();
});

test.for(["keeps", "rewrites"])("behind a proxy that %s the Host, people sign in, run and stream", async (mode) => {
  upstreamHost = new URL(mode === "keeps" ? PUBLIC : scripted.server.url).host;
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const signedIn = await apiClient(url).fetch(scripted.server.link.replace(PUBLIC, ""));
  expect(signedIn.headers.get("set-cookie")).toMatch(/^__Host-.*; Secure$/);
  expect((await apiClient(url).fetch("/")).headers.get("location")).toBe("/sign-in");

  const api = apiClient(url, { cookie: cookiesOf(signedIn), origin: PUBLIC });
  const id = await api.createSession();
  const stream = await api.events(id);
  await api.act(id, "run", { message: "Go" });
  await stream.until(({ event, data }) => event === "task-change" && data.status === "completed");
  await stream.close();

  const { link } = await api.json("POST", "/api/invitations", {});
  const account = { token: link.replace(`${PUBLIC}/invite/`, ""), name: mode, email: `${mode}@example.com` };
  const joined = await post(api, "/api/auth/accept-invitation", { ...account, password: PASSWORD });
  expect(joined.headers.getSetCookie()[0]).toMatch(/^__Secure-.*; Secure/);
  expect(await apiClient(url, { cookie: cookiesOf(joined) }).json("GET", "/api/me")).toMatchObject({ name: mode });
});

test("a public URL admits its own name and origin, and no forwarded header admits another", async () => {
  const status = async (headers) => (await rawRequest(`${scripted.server.url}/api/health`, { headers })).status;
  expect(await status({ host: "muster.example", origin: PUBLIC })).toBe(200);
  expect(await status({ host: "muster.example", origin: "http://muster.example" })).toBe(403);
  expect(await status({ host: "other.example", "x-forwarded-host": "muster.example" })).toBe(403);
});
