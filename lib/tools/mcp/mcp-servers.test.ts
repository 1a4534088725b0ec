import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createServer } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { callTool, folderWith, serve, toolContext } from "../../../test/support/tool-context.ts";
import { createCatalog } from "../catalog.ts";
import { mcpToolKey } from "./mcp-tool.ts";

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
const everything = { command: process.execPath, args: ["--require", "./record-pid.cjs", EVERYTHING, "stdio"] };
const variable = (body: string) => `$\{${body}}`;

afterEach(() => vi.unstubAllEnvs());

async function open(mcpServers: object | string) {
  const workspaceDir = folderWith({
    ".mcp.json": typeof mcpServers === "string" ? mcpServers : JSON.stringify({ mcpServers }),
    "record-pid.cjs": 'require("fs").writeFileSync("pid", String(process.pid))',
  });
  const catalog = createCatalog({ workspaceDir, settings: () => ({ privateHosts: [], folders: [] }), custom: {} });
  onTestFinished(catalog.close);
  await catalog.ready;
  const states = () => catalog.status().mcp.map(({ state }) => state);
  await expect.poll(states).not.toContain("connecting");
  const call = (key: string, input: object) => callTool(catalog.current().get(key), input);
  return { catalog, workspaceDir, call, states, pid: () => Number(readFileSync(join(workspaceDir, "pid"), "utf8")) };
}

test("a stdio server's tools run, with only the environment that the file gives them", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-provider-key");
  vi.stubEnv("TEAM_NAME", "blue");
  const env = { TEAM: variable("TEAM_NAME"), REGION: variable("UNSET_REGION:-north") };
  const { catalog, call } = await open({ demo: { ...everything, env } });

  expect(await call("demo__get-sum", { a: "2", b: 3 })).toContain("5");
  expect(await call("demo__get-structured-content", { location: "Chicago" })).toHaveProperty("temperature");
  await expect(call("demo__get-sum", { a: 2 })).rejects.toThrow(/^invalid_input: b: /);
  await expect(call("demo__get-resource-reference", { resourceId: -1 })).rejects.toThrow(/^tool_failed: /);
  const seen = JSON.parse(await call("demo__get-env", {}));
  expect(seen).toMatchObject({ TEAM: "blue", REGION: "north" });
  expect(seen).not.toHaveProperty("OPENAI_API_KEY");

  const approvalOf = (key: string) => catalog.current().get(key)?.approval?.({}, toolContext());
  expect(approvalOf("demo__echo")).toBeUndefined();
  expect(approvalOf("demo__toggle-simulated-logging")).toMatch(/may change something/);
});

test("a server that dies is started again, and stops when it leaves the file", async () => {
  const { catalog, workspaceDir, call, states, pid } = await open({ demo: everything });
  const first = pid();
  process.kill(first, "SIGKILL");
  await expect.poll(states).toEqual(["failed"]);
  expect(catalog.current().has("demo__echo")).toBe(true);
  await expect.poll(states).toEqual(["connected"]);
  expect(await call("demo__echo", { message: "back" })).toContain("back");

  writeFileSync(join(workspaceDir, ".mcp.json"), '{"mcpServers":{}}');
  await expect.poll(() => catalog.current().has("demo__echo")).toBe(false);
  await vi.waitFor(() => expect(() => process.kill(pid(), 0)).toThrow("ESRCH"), 10_000);
});

test("an HTTP server gets its headers, is reconnected, and its errors never show the token", async () => {
  vi.stubEnv("DEMO_TOKEN", "token-0123456789");
  let transport: StreamableHTTPServerTransport;
  let accepted = "Bearer token-0123456789";
  const { url } = await serve(async (request, response) => {
    const { authorization, "mcp-session-id": session } = request.headers;
    if (authorization !== accepted) return void response.writeHead(401).end(`Refused ${authorization}`);
    if (!session) {
      transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => "session" });
      await createServer().server.connect(transport);
    }
    await transport.handleRequest(request, response);
  });
  const headers = { Authorization: `Bearer ${variable("DEMO_TOKEN")}` };
  const { catalog, call } = await open({ web: { type: "http", url, headers } });
  expect(await call("web__echo", { message: "hi" })).toContain("hi");

  expect(await call("web__echo", { message: "token-0123456789" })).toBe("Echo: [hidden]");

  accepted = "";
  await expect(call("web__echo", { message: "hi" })).rejects.toThrow("Refused Bearer [hidden]");
  expect(JSON.stringify(catalog.status())).not.toContain("0123456789");
  accepted = "Bearer token-0123456789";
  expect(await call("web__echo", { message: "again" })).toContain("again");
});

test("a result hides the server's credentials, and keeps its folders and settings", async () => {
  const plain = { NOTES_DIR: "/srv/team/notes", MODE: "production" };
  const env = { ...plain, API_KEY: "open-sesame", DB: "postgres://me:word@db.example/notes" };
  const { call } = await open({ demo: { ...everything, env } });
  expect(JSON.parse(await call("demo__get-env", {}))).toMatchObject({ ...plain, API_KEY: "[hidden]", DB: "[hidden]" });
});

test("each broken server says why, and the other tools work", async () => {
  const { catalog } = await open({
    missing: { command: "./no-such-program" },
    crashes: { command: process.execPath, args: ["-e", "console.error('No licence'); process.exit(1)"] },
    unset: { command: variable("UNSET_COMMAND") },
    empty: {},
  });
  expect(catalog.status().mcp).toEqual(
    Object.entries({ missing: "ENOENT", crashes: "No licence", unset: "UNSET_COMMAND", empty: "command" }).map(
      ([name, error]) => ({ name, state: "failed", error: expect.stringContaining(error), tools: [] }),
    ),
  );
  expect(catalog.current().has("fetch")).toBe(true);
});

test("a file that is not JSON is reported without being quoted", async () => {
  const { catalog } = await open('{"mcpServers": hunter2}');
  expect(catalog.status().mcp).toMatchObject([
    { name: ".mcp.json", error: expect.stringMatching(/^It is not valid JSON (?!.*hunter2)/) },
  ]);
});

test("keys suit every provider and never collide", () => {
  const names = [
    ["a.b", "c"],
    ["a_b", "c"],
    ["a__b", "c"],
    ["a", "b__c"],
    ["1st", "ü"],
    ["a", "x".repeat(70)],
    ["a", "x".repeat(71)],
  ];
  const keys = names.map(([server, tool]) => mcpToolKey(server, tool));
  expect(new Set(keys).size).toBe(names.length);
  for (const key of keys) expect(key).toMatch(/^[a-zA-Z_][\w-]{0,63}$/);
});
