import { stepCountIs, streamText, type ToolSet, tool } from "ai";
import {
  createSkillsLibrary,
  createTaskCollection,
  createTaskToolsCapability,
  createWorkerInstallation,
  hireWorkforce,
  IllegalTaskTransitionError,
} from "musterboard";
import { expect, test } from "vitest";
import { z } from "zod";
import { EIGHT_TOOLS } from "../support/scripts.ts";
import { planner, scriptedModel } from "./scripted-model.ts";

const skill = (name: string, frontmatter = "") => ({
  name,
  source: `---\ndescription: A skill.\n${frontmatter}\n---\nBody of ${name}.`,
});
const team = skill(
  "team",
  "agents:\n  researcher:\n    prompt: You research.\n    context-supply: conversation\n  writer:\n    prompt: You write.",
);
const call = (tools: ToolSet, name: string, input: object = {}, abortSignal?: AbortSignal) =>
  tools[name]?.execute?.(input, { toolCallId: "1", messages: [], abortSignal });

test("a skill with agents gives the task tools, runBoard and guidance, and a plain one gives only its body", () => {
  const skills = createSkillsLibrary({ initialSkills: [team, skill("plain")] });
  expect(Object.keys(skills.with({ active: ["team"] }).tools)).toEqual(
    expect.arrayContaining([...EIGHT_TOOLS, "runBoard"]),
  );
  expect(skills.with({ active: ["team"] }).instructions).toContain("- researcher");
  expect(skills.with({ active: ["team"], guidance: false }).instructions).not.toContain("runBoard");
  expect(skills.with({ active: ["team"], delegation: false }).tools).toEqual({});
  expect(skills.with({ active: ["plain"] })).toMatchObject({
    tools: {},
    instructions: "## Active skill: plain\nBody of plain.",
  });
  expect(skills.with({ active: ["plain"], delegation: true }).tools).toHaveProperty("runBoard");
});

test("a plan takes the caller's model two steps, and agents get upstream outputs and the conversation they ask for", async () => {
  const { model, server } = await scriptedModel();
  const { instructions, tools } = createSkillsLibrary({ initialSkills: [team], workerModelId: model }).with({
    active: ["team"],
  });
  const result = streamText({ model, system: instructions, tools, prompt: "Why tides?", stopWhen: stepCountIs(5) });
  expect(await result.steps).toHaveLength(2);
  const [, researcher, writer] = server.requests;
  expect(researcher?.lastText).toContain("user: Why tides?");
  expect(writer?.lastText).toMatch(/^Your task.*Output:\nDone: /s);
});

test("each binding has a private board", async () => {
  const skills = createSkillsLibrary({ initialSkills: [team] });
  const [one, other] = [skills.with({ active: ["team"] }), skills.with({ active: ["team"] })];
  await call(one.tools, "addTask", { goal: "Mine" });
  expect([one.tasks().length, other.tasks().length]).toEqual([1, 0]);
});

test("a catalog tool is the caller's own to call, and an assignee that needs no model", async () => {
  const double = tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => n * 2 });
  const { tools } = createSkillsLibrary({ initialSkills: [team], catalog: { double } }).with({ active: ["team"] });
  expect(tools.double).toBe(double);
  await call(tools, "addTask", { goal: "Double", assignee: "double", input: { n: 21 } });
  expect(await call(tools, "runBoard")).toMatchObject({ status: "drained", tasks: [{ output: 42 }] });
});

test.each([
  [{}, 100],
  [{ maxEnqueuedTasks: 3 }, 3],
  [{ maxEnqueuedTasks: null }, 500],
  [{ maxEnqueuedTasks: null, maxTotalTasks: null }, 600],
])("with %j a binding takes %i of 600 tasks", async (caps, taken) => {
  const { tools, tasks } = createSkillsLibrary({ initialSkills: [team], ...caps }).with({ active: ["team"] });
  for (let n = 0; n < 600; n++) await call(tools, "addTask", { goal: `Task ${n}` });
  expect(tasks()).toHaveLength(taken);
});

test("missing wiring fails when the library is built", () => {
  const borrowing = skill("borrow", "agents:\n  critic:\n    agent-ref: critic");
  expect(() => createSkillsLibrary({ initialSkills: [borrowing] })).toThrow(/SKILL\.md:\d+:.*critic/);
  const skills = createSkillsLibrary({
    initialSkills: [borrowing],
    agentRegistry: { critic: { prompt: "You criticise." } },
  });
  expect(skills.with({ active: ["borrow"] }).instructions).toContain("- critic");
  expect(() => skills.with({ active: ["typo"] })).toThrow("unknown_skill");
});

test("a skill of the wrong shape is refused by field", () => {
  expect(() => createSkillsLibrary({ initialSkills: [{ name: "a" } as never] })).toThrow("initialSkills[0].source");
});

test("with no skill at all, delegation: true gives a board, which runs the same goal as often as it is filed", async () => {
  const { model } = await scriptedModel();
  const { tools, tasks } = createSkillsLibrary({ workerModelId: model }).with({ delegation: true });
  for (let sample = 0; sample < 5; sample++) await call(tools, "addTask", { goal: "Guess" });
  await call(tools, "runBoard");
  expect(tasks().map(({ status }) => status)).toEqual(Array(5).fill("completed"));
});

test("a refused key makes runBoard throw with the cause", async () => {
  const { model } = await scriptedModel(() => ({ error: { status: 401, message: "Bad key" } }));
  const { tools } = createSkillsLibrary({ initialSkills: [team], workerModelId: model }).with({ active: ["team"] });
  await call(tools, "addTask", { goal: "Go" });
  await expect(call(tools, "runBoard")).rejects.toThrow(/key/i);
});

test("aborting runBoard cancels its tasks and hangs up on the model", async () => {
  const stop = new AbortController();
  const { model, server } = await scriptedModel((request) => {
    stop.abort();
    return new Promise((resolve) => request.signal.addEventListener("abort", () => resolve(planner(request))));
  });
  const { tools, tasks } = createSkillsLibrary({ initialSkills: [team], workerModelId: model }).with({
    active: ["team"],
  });
  await call(tools, "addTask", { goal: "Go" });
  await expect(call(tools, "runBoard", {}, stop.signal)).rejects.toThrow();
  expect(tasks()).toMatchObject([{ status: "cancelled" }]);
  await expect.poll(() => server.openConnections).toBe(0);
});

test("hand-wired task tools have no caps and no roster", async () => {
  const { tools } = createTaskToolsCapability();
  expect(Object.keys(tools)).toEqual(EIGHT_TOOLS);
  for (let n = 0; n < 600; n++)
    expect(await call(tools, "addTask", { goal: "Same", assignee: "anyone" })).toMatchObject({ ok: true });
});

test("hand-wired task tools take their caps and roster from the collection that the resolver gives", async () => {
  let board: ReturnType<typeof createTaskCollection> | undefined;
  const { tools } = createTaskToolsCapability(() => board);
  expect(await call(tools, "addTask", { goal: "A" })).toEqual({ ok: false, error: "no_delegation_board" });
  board = createTaskCollection({ maxEnqueuedTasks: 1, workers: { known: () => "done" } });
  expect(await call(tools, "addTask", { goal: "A", assignee: "other" })).toMatchObject({
    error: expect.stringMatching(/^unknown_assignee/),
  });
  expect(await call(tools, "addTask", { goal: "A", assignee: "known" })).toEqual({ ok: true, taskId: "t_1" });
  expect(await call(tools, "addTask", { goal: "B" })).toMatchObject({ error: "enqueued_task_cap_exceeded" });
});

test("in code, a refused transition throws and a refused write is declined", () => {
  const board = createTaskCollection();
  const id = board.addTask({ goal: "A" });
  expect(() => board.complete(id, "early")).toThrow(IllegalTaskTransitionError);
  expect([board.block(id), board.unblock(id), board.cancel(id)]).toEqual(Array(3).fill({ outcome: "recorded" }));
  expect(board.update(id, { assignee: "late" })).toMatchObject({ outcome: "declined" });
});

test.each([0, 1.5, -1, Number.NaN])("hireWorkforce refuses a taskChainLimit of %d", (taskChainLimit) => {
  const installation = createWorkerInstallation({ standardWorkers: [] });
  expect(() => hireWorkforce(installation, { taskChainLimit })).toThrow("whole number of at least 1");
});
