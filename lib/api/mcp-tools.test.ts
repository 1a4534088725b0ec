import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { expect, onTestFinished, test } from "vitest";
import { add, call, runBoard, startTeam, wordTool } from "../../test/support/scripts.ts";
import { addJobTools } from "./mcp-tools.ts";

async function followUp(team) {
  const server = new McpServer({ name: "test", version: "1" });
  const closing = new AbortController().signal;
  const access = { site: { url: new URL("http://localhost") } };
  addJobTools(server, { runtime: team.engine.node.runtime, access, closing }, "owner", closing);
  const client = new Client({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client.callTool({ name: "start_job", arguments: { jobId: team.id, message: "Go on", waitSeconds: 0 } });
}

test.each([
  ["review", [add("a"), runBoard]],
  ["approval", [call("send", { word: "a" })]],
])("a follow-up over MCP is refused while the job waits for a person's %s", async (kind, calls) => {
  const send = wordTool(undefined, { needsApproval: true }).tool;
  const team = await startTeam({ lead: [calls], config: { tools: { send } } });
  const { needs } = await team.say("Go", { review: kind === "review" });
  expect(needs).toMatchObject([{ kind }]);

  const result = await followUp(team);
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(`job_awaits_${kind}`) }] });
  expect((await team.snapshot()).needs).toEqual(needs);
});

test("a follow-up over MCP keeps the review that a person asked for before there was a plan", async () => {
  const team = await startTeam({ lead: ["Which one?", [add("a"), runBoard]] });
  await team.say("Go", { review: true });
  expect(await followUp(team)).not.toHaveProperty("isError");
  expect((await team.settled()).needs).toMatchObject([{ kind: "review" }]);
});
