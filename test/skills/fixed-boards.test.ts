import { expect, test } from "vitest";
import { z } from "zod";
import type { CodeWorker } from "../../lib/delegation/board-program.ts";
import { createCascadeSkipDependents, taskBoard } from "../../lib/index.ts";
import { call, REJECTED, runTeam, statuses, tasksIn, wordTool } from "../support/scripts.ts";
import { type BoardOptions, drain, fails, task, withTool } from "./fixed-board-setup.ts";

test("a fixed board runs functions, tools and agents, is stored and drawn, and only its result enters the history", async () => {
  const team = await drain({
    workers: { sum: ({ input, deps }) => ({ input, deps }), echo: wordTool().tool, poet: { prompt: "You rhyme." } },
    initialTasks: [
      task("last", { assignee: "sum", input: 1, deps: ["tool", "agent"] }),
      task("tool", { assignee: "echo", input: { word: "hi" } }),
      task("agent", { assignee: "poet" }),
      task("floor"),
    ],
  });
  const [result] = team.results();
  expect(result.status).toBe("drained");
  expect(result.tasks).toContainEqual(
    expect.objectContaining({ output: { input: 1, deps: { tool: { word: "hi" }, agent: "did agent" } } }),
  );
  expect(team.requestFor("agent").system).toMatch(/^You rhyme/);
  expect(team.worked().sort()).toEqual(["agent", "floor"]);
  expect(team.end.boards).toMatchObject([{ kind: "fixed", tasks: Array(4).fill({ status: "completed" }) }]);
  expect(team.lastLead().messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
});

test("each call gets its own board, seeded from its checked input, and code knows its tasks by their plain ids", async () => {
  const { drain: board } = taskBoard({
    name: "greet",
    inputSchema: z.object({ who: z.string() }),
    defaultWorker: ({ id, input }) => `${id} ${input}`,
    initialTasks: ({ who }) => [task("hello", { input: who })],
  });
  const team = await runTeam({
    ...withTool(board),
    lead: [[{ who: "Ada" }, { who: "Bo" }, {}].map((input) => call("board", input))],
  });
  const greeted = (who: string) => ({ tasks: [{ id: "hello", output: `hello ${who}` }] });
  expect(team.results()).toMatchObject([greeted("Ada"), greeted("Bo"), expect.stringMatching(/^invalid_input: who/)]);
});

test("a task has as many attempts as it asks for, and an agent's second is told the first error", async () => {
  const replies = [REJECTED];
  const team = await drain(
    {
      workers: { fails },
      initialTasks: [
        task("once", { assignee: "fails" }),
        task("thrice", { assignee: "fails", maxAttempts: 3 }),
        task("agent", { maxAttempts: 2 }),
      ],
    },
    { agent: () => replies.shift() },
  );
  expect(tasksIn(team.end)).toMatchObject([
    { attempts: 1 },
    { attempts: 3, error: "Attempt 3 failed" },
    { attempts: 2, status: "completed" },
  ]);
  expect(team.requestFor("agent").lastText).toMatch(/earlier attempt.*No such luck/);
});

test.for([
  { maxTotalRetries: 3, attempts: 5 },
  { maxTotalRetries: 0, attempts: 2 },
  { maxTotalRetries: undefined, attempts: 52 },
])(
  "maxTotalRetries of $maxTotalRetries gives two stubborn tasks $attempts attempts between them",
  async ({ maxTotalRetries, attempts }) => {
    const team = await drain({
      maxTotalRetries,
      defaultWorker: fails,
      initialTasks: ["a", "b"].map((id) => task(id, { maxAttempts: 99 })),
    });
    expect(tasksIn(team.end).reduce((sum, each) => sum + each.attempts, 0)).toBe(attempts);
  },
);

const brokenChain = {
  concurrency: 1,
  workers: { fails },
  defaultWorker: () => "ok",
  initialTasks: [
    task("a", { assignee: "fails" }),
    task("b", { deps: ["a"] }),
    task("c", { deps: ["b"] }),
    task("free"),
  ],
};

test("by default a failure strands its dependents, and the rest goes on", async () => {
  const team = await drain(brokenChain);
  expect(team.results()[0].status).toBe("blocked");
  expect(statuses(team.end)).toEqual({ a: "errored", b: "pending", c: "pending", free: "completed" });
});

test("the cascade cancels what is stranded, and says behind what", async () => {
  const team = await drain({ ...brokenChain, afterDrain: createCascadeSkipDependents() });
  const skipped = { status: "cancelled", labels: ["skipped"], reason: expect.stringContaining("depends on a") };
  expect(tasksIn(team.end)).toMatchObject([{}, skipped, skipped, { status: "completed" }]);
  expect(team.results()[0].status).toBe("drained");
});

test("onError: fail cancels the rest and fails the tool", async () => {
  const team = await drain({ ...brokenChain, onError: "fail" });
  expect(team.results()[0]).toMatch(/^board_failed: task "a".*Attempt 1 failed/);
  expect(statuses(team.end)).toEqual({ a: "errored", b: "cancelled", c: "cancelled", free: "cancelled" });
});

test.for<{ name: string; dispatcher: BoardOptions["dispatcher"]; order: string }>([
  { name: "the default", dispatcher: undefined, order: "bac" },
  { name: "fifo", dispatcher: "fifo", order: "abc" },
  { name: "a function", dispatcher: (ready) => ready.at(-1), order: "cba" },
])("with $name as dispatcher the tasks start as $order", async ({ dispatcher, order }) => {
  let started = "";
  const defaultWorker: CodeWorker = ({ id }) => {
    started += id;
  };
  await drain({
    dispatcher,
    concurrency: 1,
    defaultWorker,
    initialTasks: [task("a"), task("b", { priority: 1 }), task("c")],
  });
  expect(started).toBe(order);
});

test.for<{ fault: string; options: BoardOptions; error: RegExp }>([
  {
    fault: "a cycle",
    options: { initialTasks: [task("a", { deps: ["b"] }), task("b", { deps: ["a"] })] },
    error: /dependency_cycle/,
  },
  {
    fault: "an unknown worker",
    options: { initialTasks: [task("a"), task("b", { assignee: "x" })] },
    error: /unknown_assignee/,
  },
  {
    fault: "too many tasks",
    options: { maxEnqueuedTasks: 1, initialTasks: [task("a"), task("b")] },
    error: /enqueued_task_cap_exceeded.*maxEnqueuedTasks/,
  },
  {
    fault: "a dispatcher that throws",
    options: { dispatcher: () => JSON.parse("{"), initialTasks: [task("a")] },
    error: /dispatcher.*JSON/,
  },
])("a board with $fault runs nothing and says why, and the chat goes on", async ({ options, error }) => {
  const team = await drain(options);
  expect(team.lastLead().lastText).toMatch(error);
  expect(team.worked()).toEqual([]);
  expect(team.end.status).toBe("idle");
});

test("in code a refused transition throws, a refused write is declined, and a blocked task can be released", async () => {
  const seen: unknown[] = [];
  const defaultWorker: CodeWorker = ({ id }, { tasks }) => {
    if (id !== "b") return;
    tasks.addTask(task("c"));
    try {
      tasks.complete("c", 1);
    } catch (error) {
      seen.push(error);
    }
    seen.push(tasks.cancel("a"), tasks.block("c"), tasks.unblock("c"));
  };
  const team = await drain({ defaultWorker, initialTasks: [task("a"), task("b", { deps: ["a"] })] });
  expect(seen).toMatchObject([
    { name: "IllegalTaskTransitionError" },
    { outcome: "declined" },
    { outcome: "recorded" },
    { outcome: "recorded" },
  ]);
  expect(statuses(team.end)).toEqual({ a: "completed", b: "completed", c: "completed" });
});

test("a muster.config.ts with no node_modules can import musterboard, ai and zod to define a board", async () => {
  const config = `import { tool } from "ai";
import { taskBoard } from "musterboard";
import { z } from "zod";
const double = tool({ inputSchema: z.object({ n: z.number() }), execute: async ({ n }: { n: number }) => n * 2 });
const board = taskBoard({
  name: "doubling",
  inputSchema: z.object({ numbers: z.array(z.number()) }),
  workers: { double },
  initialTasks: ({ numbers }) => numbers.map((n) => ({ goal: "Double", assignee: "double", input: { n } })),
});
export default { tools: { doubleAll: board.drain } };`;
  const team = await runTeam({
    skill: "allowed-tools: [doubleAll]",
    files: { "muster.config.ts": config },
    lead: [[call("doubleAll", { numbers: [1, 2] })]],
  });
  expect(team.lastLead().tools).toEqual(["doubleAll"]);
  expect(team.results()).toMatchObject([{ status: "drained", tasks: [{ output: 2 }, { output: 4 }] }]);
  expect(team.end.boards).toMatchObject([{ kind: "fixed" }]);
});

test("a running task that is reassigned changes hands at its next attempt", async () => {
  const first: CodeWorker = (given, context) => {
    context.tasks.update(given.id, { assignee: "second" });
    return fails(given, context);
  };
  const team = await drain({
    workers: { first, second: () => "rescued" },
    initialTasks: [task("a", { assignee: "first", maxAttempts: 2 })],
  });
  expect(tasksIn(team.end)).toMatchObject([{ output: "rescued", attempts: 2 }]);
});
