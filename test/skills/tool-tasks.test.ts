import { expect, test } from "vitest";
import {
  add,
  call,
  gate,
  runBoard,
  runTeam,
  startTeam,
  statuses,
  TEAM,
  taskIn,
  tasksIn,
  wordTool,
} from "../support/scripts.ts";

const echoing = (word: string, more = {}) => add(word, { assignee: "echo", input: { word }, ...more });

test("a tool task costs no model call, takes its input as arguments, and keeps the result in any shape", async () => {
  const echo = wordTool((word) => (word === "list" ? [1, { two: null }] : word));
  const team = await runTeam({
    config: { tools: { echo: echo.tool } },
    lead: [[echoing("list"), echoing("text"), runBoard]],
  });
  expect(team.results()[2].tasks).toMatchObject([{ output: [1, { two: null }] }, { output: "text" }]);
  expect(team.agentRequests()).toEqual([]);
});

test("dependencies only order a tool task, while an agent after it reads its result", async () => {
  const echo = wordTool();
  const team = await runTeam({
    config: { tools: { echo: echo.tool } },
    lead: [[add("before"), echoing("middle", { deps: ["before"] }), add("after", { deps: ["middle"] }), runBoard]],
  });
  const [before, middle] = tasksIn(team.end);
  expect(middle?.output).toEqual({ word: "middle" });
  expect(middle?.startedAt).toBeGreaterThanOrEqual(before?.endedAt ?? Number.NaN);
  expect(team.requestFor("after").lastText).toContain('{"word":"middle"}');
});

test("a tool task fails when its input misses the schema or its tool throws", async () => {
  const echo = wordTool(() => Promise.reject(new Error("Out of ink")));
  const team = await runTeam({
    config: { tools: { echo: echo.tool } },
    lead: [[add("bad", { assignee: "echo", input: { text: "x" } }), echoing("throws"), runBoard]],
  });
  expect(tasksIn(team.end)).toMatchObject([
    { status: "errored", error: expect.stringMatching(/^invalid_input: word/) },
    { status: "errored", error: "Out of ink", attempts: 1 },
  ]);
  expect(echo.words).toEqual(["throws"]);
});

test.for([
  { name: "the whole catalog when the skill lists none", skill: "", worker: "", has: ["calculate", "echo"], lacks: [] },
  { name: "those of allowed-tools", skill: "allowed-tools: [echo]", worker: "", has: ["echo"], lacks: ["calculate"] },
  { name: "capped by the worker's own", skill: "", worker: "tools: [calculate]", has: ["calculate"], lacks: ["echo"] },
])("the tools that can be assigned are those that can be called: $name", async ({ skill, worker, has, lacks }) => {
  const team = await runTeam({
    skill: `${TEAM}\n${skill}`,
    worker: `skills: [team]\n${worker}`,
    config: { tools: { echo: wordTool().tool } },
    lead: [[...has, ...lacks].map((key) => add(key, { assignee: key }))],
  });
  expect(team.results().map(({ ok }) => ok)).toEqual([...has.map(() => true), ...lacks.map(() => false)]);
  expect(["calculate", "echo"].filter((key) => team.lastLead().tools.includes(key))).toEqual(has);
});

test("a tool that the worker has and the skill does not allow can be called but not assigned", async () => {
  const team = await runTeam({
    skill: `${TEAM}\nallowed-tools: [calculate]`,
    worker: "skills: [team]\ntools: [calculate, listFiles]",
    lead: [[add("no", { assignee: "listFiles" })]],
  });
  expect(team.results()[0].error).toMatch(/^unknown_assignee/);
  expect(team.lastLead().tools).toContain("listFiles");
});

test("a worker's tools line caps its agents too", async () => {
  const team = await runTeam({
    skill: "agents: { clerk: { prompt: A., tools: [calculate, writeFile] } }",
    worker: "skills: [team]\ntools: [calculate]",
    lead: [[add("a", { assignee: "clerk" }), runBoard]],
  });
  expect(team.requestFor("a").tools).toEqual(["calculate"]);
});

test("an agent with a tool's name wins the name on the board, and the tool can still be called", async () => {
  const echo = wordTool();
  const team = await runTeam({
    skill: "agents: { echo: { prompt: You repeat. } }",
    config: { tools: { echo: echo.tool } },
    lead: [[echoing("task"), runBoard, call("echo", { word: "direct" })]],
  });
  expect(statuses(team.end)).toEqual({ task: "completed" });
  expect(taskIn(team.end, "task")?.output).toBe("did task");
  expect(echo.words).toEqual(["direct"]);
});

test("the result of a tool that finishes after its task was cancelled is dropped", async () => {
  const slow = gate();
  const echo = wordTool((word) => slow.passed.then(() => word));
  const team = await startTeam({
    config: { tools: { echo: echo.tool } },
    lead: [[echoing("late"), echoing("kept"), runBoard]],
  });
  await team.send();
  await expect.poll(() => echo.words).toHaveLength(2);
  await team.act("cancelTask", { taskId: "late" });
  slow.open();
  expect(tasksIn(await team.settled())).toMatchObject([{ status: "cancelled", output: undefined }, { output: "kept" }]);
});
