import { expect, test } from "vitest";
import { add, call, failing, runBoard, runTeam, tasksIn } from "../support/scripts.ts";

const many = (count: number, from = 0) => Array.from({ length: count }, (_, n) => add(`n${from + n}`));

test("a drain clears the enqueue cap, but never the total", async () => {
  const team = await runTeam({
    config: { limits: { maxEnqueuedTasks: 2, maxTotalTasks: 3 } },
    lead: [[...many(3), runBoard], [...many(2, 2), runBoard], many(1, 3)],
  });
  const [enqueued, total] = ["enqueued_task_cap_exceeded", "total_task_cap_exceeded"];
  expect(team.results().map(({ ok, error, status }) => error ?? status ?? ok)).toEqual([
    true,
    true,
    enqueued,
    "drained",
    true,
    total,
    "drained",
    total,
  ]);
});

test("a stranded task holds its place under the enqueue cap until it is cancelled", async () => {
  const team = await runTeam({
    config: { limits: { maxEnqueuedTasks: 1 } },
    agent: failing,
    lead: [
      [add("bad"), runBoard],
      [
        add("stuck", { deps: ["bad"] }),
        runBoard,
        add("x"),
        call("cancelTask", { taskId: "stuck" }),
        add("x"),
        runBoard,
      ],
    ],
  });
  const answers = team.results().map(({ ok, error, status }) => error ?? status ?? ok);
  expect(answers.slice(2)).toEqual([true, "blocked", "enqueued_task_cap_exceeded", true, true, "drained"]);
});

test.for([
  { name: "left out, 100 may wait", limits: {}, taken: 100 },
  { name: "left out, 500 may be filed", limits: { maxEnqueuedTasks: null }, taken: 500 },
  { name: "null, there is no limit", limits: { maxEnqueuedTasks: null, maxTotalTasks: null }, taken: 501 },
])("with a cap $name", async ({ limits, taken }) => {
  expect(tasksIn((await runTeam({ config: { limits }, lead: [many(501)] })).end)).toHaveLength(taken);
});

test("each turn's board has the caps afresh", async () => {
  const team = await runTeam({
    config: { limits: { maxTotalTasks: 1 } },
    lead: [[add("a"), runBoard], "One.", [add("b"), runBoard]],
  });
  expect((await team.say("Again")).boards).toMatchObject([
    { tasks: [{ id: "a" }] },
    { tasks: [{ id: "b", status: "completed" }] },
  ]);
});
