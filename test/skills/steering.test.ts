import { expect, test } from "vitest";
import {
  add,
  call,
  gate,
  lastWords,
  REJECTED,
  runBoard,
  runTeam,
  skillFile,
  startTeam,
  statuses,
  TEAM,
  taskIn,
  tasksIn,
  wordTool,
} from "../support/scripts.ts";

const OK = { ok: true };
const never = () => gate().passed;
const code = (name: string) => ({ ok: false, error: expect.stringMatching(`^${name}`) });

test("stop hangs up on every model, cancels every open task, starts nothing more, and the chat goes on", async () => {
  const hang = wordTool(never);
  const plan = [
    add("a"),
    add("b"),
    add("tool", { assignee: "hang", input: { word: "x" } }),
    add("later", { deps: ["a"] }),
  ];
  const team = await startTeam({
    config: { tools: { hang: hang.tool } },
    agent: never,
    lead: [[...plan, runBoard, call("hang", { word: "y" })], "Hello."],
  });
  await team.send();
  await team.reached("a", "b");
  expect(await team.act("stop")).toEqual(OK);
  await expect.poll(() => team.engine.model.openConnections).toBe(0);
  const stopped = await team.snapshot();
  expect(stopped).toMatchObject({ status: "idle", outcome: "stopped" });
  expect(new Set(Object.values(statuses(stopped)))).toEqual(new Set(["cancelled"]));
  expect(lastWords(await team.say("Hello?"))).toBe("Hello.");
  expect(team.results().slice(-2)).toEqual([
    expect.stringMatching(/^interrupted/),
    expect.stringMatching(/^interrupted/),
  ]);
  expect(team.worked()).toHaveLength(2);
});

test("retry takes a failed turn up again with its finished work, and only a failed one", async () => {
  const team = await runTeam({ lead: [[add("a"), runBoard], REJECTED, [add("b")], "Forgot.", [runBoard]] });
  expect(team.end.outcome).toBe("failed");
  expect(lastWords(team.end)).toContain("No such luck");
  expect(await team.act("retry")).toEqual(OK);
  expect((await team.settled()).outcome).toBe("finished");
  expect(team.lastLead().raw).toContain("did a");
  expect(team.worked()).toEqual(["a", "b"]);
  expect(await team.act("retry")).toEqual(code("nothing_to_retry"));
});

test("a person can cancel, block, reassign, reprioritise and add tasks mid-drain, and the coordinator is told who cancelled", async () => {
  const slow = gate();
  const after = (id: string) => add(id, { deps: ["a"] });
  const team = await startTeam({
    agent: () => slow.passed,
    lead: [[add("a"), add("doomed"), after("held"), after("moved"), runBoard]],
  });
  await team.send();
  await team.reached("a", "doomed");
  expect(await team.act("cancelTask", { taskId: "doomed" })).toEqual(OK);
  await expect.poll(() => team.requestFor("doomed").signal.aborted).toBe(true);
  expect(await team.act("blockTask", { taskId: "held" })).toEqual(OK);
  expect(await team.act("editTask", { taskId: "moved", assignee: "writer", priority: 2 })).toEqual(OK);
  expect(await team.act("editTask", { taskId: "a", goal: "Other" })).toMatchObject(code("task_already_started"));
  expect(await team.act("addTask", { boardId: "b_1", id: "extra", goal: "extra" })).toMatchObject(OK);
  slow.open();
  const end = await team.settled();
  expect(statuses(end)).toEqual({
    a: "completed",
    doomed: "cancelled",
    held: "blocked",
    moved: "completed",
    extra: "completed",
  });
  expect(taskIn(end, "doomed")?.output).toBeUndefined();
  expect(team.requestFor("moved").system).toMatch(/^You write/);
  expect(team.results().at(-1).tasks[1].error).toMatch(/by the user/);

  expect(await team.act("unblockTask", { taskId: "a" })).toMatchObject(code("illegal_status_transition"));
  expect(await team.act("unblockTask", { taskId: "held" })).toEqual(OK);
  expect((await team.settled()).outcome).toBe("finished");
  expect(team.lastLead().lastText).toContain("did held");
});

test("a re-run's notice leaves out the tasks that it replaced, and advises no call on a board out of reach", async () => {
  const team = await runTeam({
    agent: (goal) => (goal === "a" ? REJECTED : undefined),
    lead: [[add("a"), add("held"), call("blockTask", { taskId: "held" }), runBoard]],
  });
  await team.act("rerunTask", { taskId: "a", goal: "mended" });
  await team.settled();
  expect(team.lastLead().lastText).toContain("settled: 1 completed, 1 could not run.");
  expect(team.lastLead().lastText).not.toContain("hint");
});

test("re-running a failed task runs copies of it and of what it stranded, and the coordinator hears the outcome", async () => {
  const plan = [add("kept"), add("a"), add("b", { deps: ["a", "kept"] }), add("c", { deps: ["b"] }), runBoard];
  const team = await runTeam({
    agent: (goal) => (goal === "a" ? REJECTED : undefined),
    lead: [plan, "It failed.", "It works now."],
  });
  expect(await team.act("rerunTask", { taskId: "c" })).toMatchObject(code("dependency_not_completed"));
  expect(await team.act("rerunTask", { taskId: "a", goal: "a, mended" })).toMatchObject(OK);
  const end = await team.settled();
  expect(tasksIn(end).map(({ status, rerunOf }) => `${rerunOf ?? "-"} ${status}`)).toEqual([
    "- completed",
    "- errored",
    "- cancelled",
    "- cancelled",
    "a completed",
    "b completed",
    "c completed",
  ]);
  expect(team.worked().slice(2)).toEqual(["a, mended", "b", "c"]);
  expect(team.requestFor("b").lastText).toMatch(/did a, mended.*did kept/s);
  expect(team.lastLead().lastText).toMatch(/re-ran.*did c/s);
  expect(end).toMatchObject({ outcome: "finished" });
  expect(lastWords(end)).toBe("It works now.");
});

test("a re-run leaves the old result as it was, and uses the agent's prompt as it is now", async () => {
  const team = await runTeam({
    agent: (_, { system }) => ({ text: system.split("\n")[0] }),
    lead: [[add("a", { assignee: "writer" }), runBoard]],
  });
  team.engine.write({ "skills/team/SKILL.md": skillFile(TEAM.replace("You write.", "You rhyme.")) });
  await team.act("rerunTask", { taskId: "a" });
  expect(tasksIn(await team.settled()).map(({ output }) => output)).toEqual(["You write.", "You rhyme."]);
});

test("re-running a running task cuts it off, and the waiting runBoard reports the copy", async () => {
  const team = await startTeam({ agent: (goal) => (goal === "a" ? never() : undefined), lead: [[add("a"), runBoard]] });
  await team.send();
  await team.reached("a");
  await team.act("rerunTask", { taskId: "a", goal: "better" });
  await team.settled();
  expect(team.results()[1]).toMatchObject({ status: "drained", tasks: [{ output: "did better" }] });
  expect(team.leadRequests()).toHaveLength(2);
});
