import { createRequire } from "node:module";
import { expect, onTestFinished, test } from "vitest";
import { startScripted } from "./workspace.ts";

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");

test("the first message after start-up is given the tools of an MCP server that is slow to start", async () => {
  const slow = { command: process.execPath, args: ["--import", "./wait.mjs", EVERYTHING, "stdio"] };
  const { server, model, close } = await startScripted(() => ({ text: "Hello." }), {
    files: {
      ".mcp.json": JSON.stringify({ mcpServers: { slow } }),
      "wait.mjs": "await new Promise((resolve) => setTimeout(resolve, 2000));",
    },
  });
  onTestFinished(close);
  await server.api.act(await server.api.createSession(), "run", { message: "Hi" });
  await expect.poll(() => model.requests).toHaveLength(1);
  expect(model.requests[0]?.tools).toContain("slow__echo");
});
