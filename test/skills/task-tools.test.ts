import { expect, test } from "vitest";
import {
  add,
  call,
  failing,
  gate,
  runBoard,
  runTeam,
  startTeam,
  statuses,
  taskIn,
  tasksIn,
} from "../support/scripts.ts";

const refused = (pattern: RegExp, taskId?: string) => ({ ok: false, taskId, error: expect.stringMatching(pattern) });
const NAMING_A_TASK = ["assignTask", "completeTask", "failTask", "blockTask", "cancelTask", "updateTask"];

test("addTask numbers its tasks, stores every field, and runs nothing", async () => {
  const fields = {
    goal: "Draft",
    assignee: "writer",
    deps: ["t_1"],
    input: [1],
    priority: 2,
    metadata: { k: 1 },
    title: "A draft",
  };
  const team = await runTeam({ lead: [[call("addTask", { goal: "Find" }), call("addTask", fields)]] });
  expect(team.results()).toEqual([
    { ok: true, taskId: "t_1" },
    { ok: true, taskId: "t_2" },
  ]);
  expect(taskIn(team.end, "t_2")).toMatchObject({ ...fields, status: "pending" });
  expect(team.worked()).toEqual([]);
});

test("an id from an earlier board gets a suffix, and on the new board the plain name means the new task", async () => {
  const team = await runTeam({
    lead: [
      [add("a", { goal: "old" }), add("only-old"), runBoard],
      "First.",
      [
        add("a", { goal: "new" }),
        add("a"),
        add("x", { deps: ["only-old"] }),
        call("addTask", { goal: "b", deps: ["a"] }),
        runBoard,
      ],
    ],
  });
  expect(statuses(await team.say("Again"))).toMatchObject({ a: "completed", a_2: "completed", t_4: "completed" });
  expect(team.results().slice(3, 6)).toEqual([
    { ok: true, taskId: "a_2" },
    refused(/^duplicate_task_id/),
    refused(/^unknown_dependency: .*cannot cross boards/),
  ]);
  expect(team.requestFor("b").lastText).toContain("did new");
});

test("each tool that writes an assignee refuses an unknown one and lists the team", async () => {
  const assignee = "reseacher";
  const team = await runTeam({
    lead: [
      [
        add("a"),
        add("b", { assignee }),
        call("assignTask", { taskId: "a", assignee }),
        call("updateTask", { taskId: "a", patch: { assignee, priority: 9 } }),
      ],
    ],
  });
  const pattern =
    /^unknown_assignee: "reseacher".*researcher \(Finds sources\), writer \(Drafts prose\).*default worker/;
  expect(team.results().slice(1)).toEqual([refused(pattern), refused(pattern, "a"), refused(pattern, "a")]);
  expect(tasksIn(team.end)).toMatchObject([{ id: "a", assignee: undefined, priority: undefined }]);
});

test("each tool that names a task refuses an unknown id", async () => {
  const input = { taskId: "t_9", assignee: "writer", output: "x", error: "x", patch: {} };
  const team = await runTeam({ lead: [NAMING_A_TASK.map((name) => call(name, input))] });
  expect(team.results()).toEqual(NAMING_A_TASK.map(() => refused(/^task_not_found/, "t_9")));
});

test("addTask checks for a board, then the assignee, the caps and the dependencies, and a refusal uses up nothing", async () => {
  const wrong = { assignee: "nobody", deps: ["missing"] };
  const team = await runTeam({
    config: { limits: { maxTotalTasks: 1 } },
    lead: [[add("x", wrong), add("x", { deps: ["x"] }), add("a"), add("x", wrong), add("x", { deps: ["missing"] })]],
  });
  const codes = team.results().map(({ error }) => error?.split(":")[0]);
  expect(codes).toEqual([
    "unknown_assignee",
    "unknown_dependency",
    undefined,
    "unknown_assignee",
    "total_task_cap_exceeded",
  ]);
  expect(await team.act("addTask_tasks", { goal: "x", ...wrong })).toEqual({ ok: false, error: "no_delegation_board" });
});

test("a refused move names the task's status and the calls that would work from there", async () => {
  const on = (name: string, taskId: string) => call(name, { taskId, output: "x", error: "x" });
  const team = await runTeam({
    lead: [
      [
        add("a"),
        on("completeTask", "a"),
        on("failTask", "a"),
        on("blockTask", "a"),
        on("failTask", "a"),
        on("cancelTask", "a"),
        on("blockTask", "a"),
      ],
    ],
  });
  const pending = refused(/^illegal_status_transition: task "a" is pending.*call blockTask or cancelTask/, "a");
  expect(team.results().slice(1)).toEqual([
    pending,
    pending,
    { ok: true },
    refused(/^illegal_status_transition: task "a" is blocked.*call cancelTask on/, "a"),
    { ok: true },
    refused(/^illegal_status_transition: task "a" is cancelled.*terminal.*Add a new task/, "a"),
  ]);
});

test("a finished task refuses a cancel and an assignee, with all of that patch, and takes any other patch", async () => {
  const taskId = "bad";
  const team = await runTeam({
    agent: failing,
    lead: [
      [add("bad", { metadata: { kept: 1 } }), runBoard],
      [
        call("assignTask", { taskId, assignee: "writer" }),
        call("updateTask", { taskId, patch: { assignee: "writer", addLabel: "lost", metadata: { lost: 1 } } }),
        call("cancelTask", { taskId }),
        call("updateTask", { taskId, patch: { addLabel: "old" } }),
        call("updateTask", {
          taskId,
          patch: { priority: 4, addLabel: "flaky", removeLabel: "old", metadata: { why: 2 } },
        }),
      ],
    ],
  });
  const assignee = refused(
    /^terminal_task_write_declined: task "bad" is errored.*Its assignee will not change/,
    taskId,
  );
  const status = refused(/^terminal_task_write_declined: .*Its status will not change again/, taskId);
  expect(team.results().slice(2)).toEqual([assignee, assignee, status, { ok: true }, { ok: true }]);
  expect(taskIn(team.end, taskId)).toMatchObject({
    status: "errored",
    assignee: undefined,
    priority: 4,
    labels: ["flaky"],
  });
  expect(taskIn(team.end, taskId)?.metadata).toEqual({ kept: 1, why: 2 });
});

test("updateTask refuses a field that it cannot change, rather than claim to have changed it", async () => {
  const patches = [{ status: "completed" }, { goal: "Other" }, { deps: ["a"] }];
  const team = await runTeam({
    lead: [[add("a"), ...patches.map((patch) => call("updateTask", { taskId: "a", patch }))]],
  });
  expect(team.results().slice(1)).toEqual([refused(/status/), refused(/goal/), refused(/deps/)]);
});

test("the coordinator settles any running task, its worker is cut off, and a new assignee waits for the next attempt", async () => {
  const team = await startTeam({
    agent: (goal) => (goal === "after" ? undefined : gate().passed),
    lead: [
      [add("a"), add("b"), add("c"), add("after", { deps: ["a"] }), runBoard],
      [
        call("assignTask", { taskId: "a", assignee: "writer" }),
        call("completeTask", { taskId: "a", output: "by hand" }),
        call("failTask", { taskId: "b", error: "Too slow" }),
        call("cancelTask", { taskId: "c", reason: "Not needed" }),
        runBoard,
      ],
    ],
  });
  await team.send();
  await team.reached("a", "b", "c");
  expect(tasksIn(await team.say("Wrap up"))).toMatchObject([
    { status: "completed", output: "by hand", assignee: "writer", attempts: 1 },
    { status: "errored", error: "Too slow" },
    { status: "cancelled", reason: "Not needed" },
    { status: "completed" },
  ]);
  await expect.poll(() => team.engine.model.openConnections).toBe(0);
});

test("listTasks filters by status and assignee, and gives dependencies, errors and an excerpt of each output", async () => {
  const team = await runTeam({
    agent: (goal) => failing(goal) ?? { text: "long ".repeat(1000) },
    lead: [
      [add("good", { assignee: "writer" }), add("bad"), add("stuck", { deps: ["bad"] }), runBoard],
      [{}, { status: "pending" }, { assignee: "writer" }, { status: "done" }].map((filter) =>
        call("listTasks", filter),
      ),
    ],
  });
  const [all, pending, written, wrong] = team.results().slice(4);
  expect(all.tasks).toMatchObject([
    { output: expect.stringContaining("[excerpt:") },
    { error: expect.stringContaining("No such luck") },
    {},
  ]);
  expect(pending).toMatchObject({
    ok: true,
    tasks: [{ id: "stuck", deps: ["bad"], waiting: expect.stringContaining("behind bad") }],
  });
  expect(written.tasks).toMatchObject([{ id: "good" }]);
  expect(wrong).toEqual(refused(/^invalid_input: status/));
});

test("with delegates too, one set of tools files by assignee, finds a task on either board, and lets no edge cross", async () => {
  const team = await runTeam({
    worker: "skills: [team]\ndelegates: [helper]",
    files: { "workforce/org/workers/helper/WORKER.md": "---\ndescription: Helps.\n---\nHelp." },
    lead: [
      [
        add("far", { assignee: "helper" }),
        add("near"),
        add("across", { deps: ["far"] }),
        ...["far", "near"].map((taskId) => call("updateTask", { taskId, patch: { addLabel: "seen" } })),
        runBoard,
      ],
    ],
  });
  const done = (id: string) => [{ id, status: "completed", labels: ["seen"] }];
  expect(team.end.boards).toMatchObject([
    { kind: "session", tasks: done("far") },
    { kind: "skill", tasks: done("near") },
  ]);
  expect(team.results()[2]).toEqual(refused(/cannot cross boards/));
  expect(team.results()[5].tasks).toMatchObject([{ id: "near" }]);
});

test("no action on the session's board reaches a skill's private one", async () => {
  const team = await runTeam({ lead: [[add("a"), runBoard]] });
  const input = { taskId: "a", assignee: "writer", output: "x", error: "x", patch: {} };
  for (const name of [...NAMING_A_TASK, "listTasks"]) {
    expect(await team.act(`${name}_tasks`, input)).toEqual({ ok: false, error: "no_delegation_board" });
  }
});
