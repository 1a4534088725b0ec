import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { teamFiles, teamScript } from "../cli/team.ts";
import { addMember } from "../support/server/members.ts";
import { type Scripted, startScripted } from "./workspace.ts";

let scripted: Scripted;
beforeAll(async () => {
  const files = { ...teamFiles, "muster.config.ts": "export default { limits: { budget: { calls: 8 } } }" };
  const spin = { calls: [{ name: "listTasks" }] };
  scripted = await startScripted((request) => (request.raw.includes("SPIN") ? spin : teamScript(request)), { files });
});
afterAll(() => scripted.close());

async function connect(headers = scripted.server.api.headers) {
  const client = new Client({ name: "test", version: "1" });
  const url = new URL("/api/mcp", scripted.server.url);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  onTestFinished(() => client.close());
  // From here on the client holds each result to its tool's output schema.
  const { tools } = await client.listTools();
  async function call(name: string, input = {}) {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }
  return { call, tools };
}

test("a stranger cannot connect", async () => {
  await expect(connect({ authorization: "Bearer wrong" })).rejects.toThrow(/unauthorized/);
});

test("an agent lists the workers, hands over a job, and gets its answer and files", async () => {
  const { call } = await connect();
  expect((await call("list_workers")).workers).toContainEqual({
    id: "other",
    description: "The other.",
    delegates: [],
  });
  const job = await call("start_job", { message: "WRITE" });
  expect(job).toMatchObject({
    status: "idle",
    outcome: "finished",
    answer: expect.stringMatching(/^Result: /),
    files: ["notes/report.md"],
    tasks: [{ id: "t_1", status: "completed", assignee: "helper" }],
  });
  expect(await call("read_file", { jobId: job.jobId, path: job.files[0] })).toEqual({ text: "# Report" });
  expect(await call("start_job", { jobId: job.jobId, message: "More" })).toMatchObject({ answer: "Result: A result." });
});

test("an agent answers a worker's question, once", async () => {
  const { call } = await connect();
  const { status, needs, answer } = await call("start_job", { message: "ASK" });
  expect({ status, needs, answer }).toMatchObject({
    status: "waiting",
    needs: [{ text: "Which colour?" }],
    answer: undefined,
  });
  const input = { questionId: needs[0].questionId, answer: "teal" };
  expect(await call("answer_question", input)).toMatchObject({ answer: expect.stringContaining("teal") });
  await expect(call("answer_question", input)).rejects.toThrow(/not_parked_on_question/);
});

test("a wait is bounded, and a job can be stopped", async () => {
  const { call } = await connect();
  const { jobId } = await call("start_job", { message: "STALL", waitSeconds: 0 });
  await scripted.server.api.until(jobId, ({ boards }) => boards[0]?.tasks[0]?.status === "in_progress");
  expect(await call("follow_job", { jobId, waitSeconds: 0.05 })).toMatchObject({ status: "working" });
  await expect(call("follow_job", { jobId, waitSeconds: 3600 })).rejects.toThrow(/waitSeconds/);
  expect(await call("stop_job", { jobId })).toMatchObject({ outcome: "stopped", tasks: [{ status: "cancelled" }] });
});

test("only a person moves a job past its budget", async () => {
  const { call, tools } = await connect();
  const offered = ["list_workers", "start_job", "follow_job", "answer_question", "stop_job", "read_file"];
  expect(tools.map(({ name }) => name)).toEqual(offered);
  const { jobId, needs, url } = await call("start_job", { message: "SPIN" });
  expect({ needs, url }).toMatchObject({ needs: [{ kind: "pause" }], url: `${scripted.server.url}/c/${jobId}` });
  await expect(call("start_job", { jobId, message: "Go on" })).rejects.toThrow(/job_paused/);
});

test("another user's job is unknown", async () => {
  const { jobId } = await (await connect()).call("start_job", { message: "Mine" });
  const { token } = await (await addMember(scripted.server, "second")).api.json("POST", "/api/tokens", { name: "mcp" });
  const { call } = await connect({ authorization: `Bearer ${token}` });
  const input = { jobId, message: "Hi", path: "a.md", questionId: `${jobId}/t_1`, answer: "Yes" };
  for (const name of ["start_job", "follow_job", "answer_question", "stop_job", "read_file"]) {
    await expect(call(name, input), name).rejects.toThrow(/session_not_found/);
  }
});
