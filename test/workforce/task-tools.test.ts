import { expect, test } from "vitest";
import { call, file, HANG, latch, NINE_TOOLS, startCrew, statuses } from "./crew.ts";

const TEAM = { boss: "delegates: [coder]", coder: "", helper: "takes: posts" };

test.each([
  ["an agent with a delegate that takes tasks gets the nine tools", "delegates: [coder]", NINE_TOOLS],
  ["one such delegate among others is enough", "delegates: [helper, coder]", NINE_TOOLS],
  ["a coordinator gets them too", "flow: coordinator\ndelegates: [coder]", ["handOff", ...NINE_TOOLS]],
  ["delegates that take only posts bring none", "flow: coordinator\ndelegates: [helper]", ["handOff"]],
  ["a delegate that is not on the roster brings none", "delegates: [ghost]", []],
  ["a worker with no delegates has none", "", []],
])("%s", async (_title, boss, tools) => {
  const { chat, sentTo } = await startCrew({ ...TEAM, boss });
  await chat.say("Hello");
  expect(sentTo("boss")[0].tools).toEqual(tools);
});

test("the tools come with the first such delegate and go with the last, at the next call of the same turn", async () => {
  const { chat, sentTo } = await startCrew(
    { ...TEAM, boss: "tools: [calculate]" },
    {
      async boss({ index }) {
        if (index < 2) await chat.act(index === 0 ? "addDelegate" : "removeDelegate", { worker: "coder" });
        return index < 2 && call("calculate", { expression: "1 + 1" });
      },
    },
  );
  await chat.say("Hello");
  expect(sentTo("boss").map(({ tools }) => tools)).toEqual([
    ["calculate"],
    ["calculate", ...NINE_TOOLS],
    ["calculate"],
  ]);
  expect(sentTo("boss").map(({ system }) => system.includes("- coder: The coder"))).toEqual([false, true, false]);
});

test.each(["", "delegates: [helper]"])("with `%s`, each task action answers no_delegation_board", async (boss) => {
  const { chat } = await startCrew({ ...TEAM, boss });
  const input = { goal: "g", taskId: "t_1", assignee: "coder", output: "o", error: "e", answer: "a", patch: {} };
  for (const tool of NINE_TOOLS) {
    expect(await chat.act(`${tool}_tasks`, input)).toEqual({ ok: false, error: "no_delegation_board" });
  }
});

test("an app files and steers tasks with the same nine, as actions", async () => {
  const { chat } = await startCrew(
    { ...TEAM, boss: "delegates: [coder, tester]", tester: "" },
    { coder: () => HANG, tester: ({ asked }) => asked && call("parkOnQuestion", { question: "Which?" }) },
  );
  const act = async (tool: string, input: object) =>
    expect(await chat.act(`${tool}_tasks`, input)).toMatchObject({ ok: true });
  expect(await chat.act("addTask_tasks", { goal: "One", assignee: "coder" })).toEqual({ ok: true, taskId: "t_1" });
  await act("addTask", { goal: "Two", assignee: "coder" });
  for (const goal of ["Three", "Four", "Five"]) await act("addTask", { goal });
  await act("completeTask", { taskId: "t_1", output: "By hand" });
  await act("failTask", { taskId: "t_2", error: "Hopeless" });
  await act("blockTask", { taskId: "t_3" });
  await act("cancelTask", { taskId: "t_4" });
  await act("updateTask", { taskId: "t_5", patch: { addLabel: "urgent" } });
  await act("assignTask", { taskId: "t_5", assignee: "tester" });
  await chat.until(({ needs }) => needs.length > 0);
  await act("answerTask", { taskId: "t_5", answer: "this" });
  await chat.settled();
  expect((await chat.act("listTasks_tasks")).tasks).toMatchObject([
    { status: "completed", output: "By hand" },
    { status: "errored", error: "Hopeless" },
    { status: "blocked" },
    { status: "cancelled" },
    { status: "completed", output: "Did Five with this", labels: ["urgent"] },
  ]);
});

test("a task for anyone but a delegate that takes tasks is refused, and nothing is filed", async () => {
  const { chat } = await startCrew({ ...TEAM, boss: "delegates: [coder, helper]", outsider: "" });
  for (const assignee of ["helper", "outsider", "ghost"]) {
    const { error } = await chat.act("addTask_tasks", { goal: "g", assignee });
    expect(error).toMatch(/^unknown_assignee: .*Available: coder \(The coder\)\./);
  }
  expect(await chat.tasks()).toEqual([]);
});

const SKILL = { "skills/crew/SKILL.md": "---\ndescription: A crew\nagents:\n  scout:\n    prompt: Look.\n---\nPlan." };
const BOTH = { ...TEAM, boss: "delegates: [coder]\nskills: [crew]\ntools: []" };

test("one set of tools serves a skill board and a session board, and the assignee picks the board", async () => {
  const finish = latch();
  const drafts = [{ id: "a", assignee: "coder" }, { id: "b", assignee: "scout" }, { id: "c" }, { id: "d" }];
  const steering = [{ name: "cancelTask", input: { taskId: "d" } }, { name: "listTasks" }, { name: "runBoard" }];
  const { chat, sentTo } = await startCrew(
    BOTH,
    {
      boss: ({ asked, results }) =>
        asked ? { calls: [...(file(...drafts).calls ?? []), ...steering] } : results && void finish.open(),
      coder: () => finish.opened,
    },
    { files: SKILL },
  );
  const { boards } = await chat.say("Go");
  const [first, second] = sentTo("boss");
  expect(first.tools).toEqual([...NINE_TOOLS, "runBoard"]);
  expect(boards.map(({ kind, tasks }) => `${kind}: ${tasks.map(({ id, status }) => `${id} ${status}`)}`)).toEqual([
    "session: a completed",
    "skill: b completed,c completed,d cancelled",
  ]);
  expect(second.results?.at(-2)?.tasks).toHaveLength(4);
  expect(second.results?.at(-1)).toMatchObject({ status: "drained", tasks: [{ id: "b" }, { id: "c" }, { id: "d" }] });
});

test("a dependency cannot cross from one kind of board to the other, and the refusal says so", async () => {
  const plan = file({ id: "a", assignee: "coder" }, { id: "b", assignee: "scout", deps: ["a"] });
  const { chat, sentTo } = await startCrew(BOTH, { boss: ({ asked }) => asked && plan }, { files: SKILL });
  expect(statuses(await chat.say("Go"))).toEqual({ a: "completed" });
  expect(sentTo("boss")[1].results?.[1].error).toMatch(/^unknown_dependency: .*cannot cross boards/);
});
