import { expect, test } from "vitest";
import { call, file, HANG, latch, lines, REFUSED, startCrew, statuses } from "./crew.ts";

const PAIR = { boss: "delegates: [coder]", coder: "" };
const TRIO = { boss: "delegates: [coder, tester]", coder: "", tester: "" };

test("addTask returns at once, the task runs in a session of its own, and the filer hears the result once", async () => {
  const finish = latch();
  const { chat, sentTo, noticesTo, below } = await startCrew(PAIR, {
    boss: ({ asked }) => asked && file({ goal: "Fix it", input: { bug: 7 } }),
    coder: () => finish.opened,
  });
  await chat.act("run", { message: "A private remark" });
  expect(statuses(await chat.until((seen) => lines(seen).includes("boss: Filed.")))).toEqual({ t_1: "in_progress" });
  finish.open();
  expect(await chat.settled()).toMatchObject({ status: "idle", outcome: "finished" });
  expect(sentTo("boss")[1].results).toEqual([{ ok: true, taskId: "t_1" }]);
  expect(sentTo("coder")[0].messages.map(({ text }) => text)).toEqual([
    'Your task (t_1):\nFix it\n\n<input>\n{"bug":7}\n</input>',
  ]);
  expect(noticesTo("boss")).toEqual([
    expect.stringContaining("t_1 (coder) completed.\nGoal: Fix it\nOutput:\nDid Fix it"),
  ]);
  expect(lines(await (await below("t_1")).snapshot())).toEqual(["boss: Fix it", "coder: Did Fix it"]);
});

test("a dependent starts by itself with its dependency's output", async () => {
  const { chat, sentTo } = await startCrew(PAIR, { boss: ({ asked }) => asked && file("a", { id: "b", deps: ["a"] }) });
  await chat.say("Go");
  expect(sentTo("coder")[1].asked).toContain('<result task="a">\nGoal: a\nOutput:\nDid a');
});

test("among several delegates, a task with no assignee waits until it is given one", async () => {
  const { chat } = await startCrew(TRIO, { boss: ({ asked }) => asked && file("a") });
  expect(await chat.say("Go")).toMatchObject({
    outcome: "incomplete",
    boards: [{ tasks: [{ whyIdle: "No assignee" }] }],
  });
  await chat.act("assignTask_tasks", { taskId: "a", assignee: "tester" });
  expect(statuses(await chat.settled())).toEqual({ a: "completed" });
});

test("two sessions of one worker never see each other's tasks", async () => {
  const { engine, chat } = await startCrew(PAIR);
  const other = await engine.chat("boss");
  await chat.act("addTask_tasks", { goal: "Mine" });
  expect(await other.act("listTasks_tasks")).toEqual({ ok: true, tasks: [] });
  expect((await other.act("cancelTask_tasks", { taskId: "t_1" })).error).toMatch(/^task_not_found/);
});

test("a failure gets a second attempt that is told the first error, and the filer hears only the success", async () => {
  const { chat, sentTo, noticesTo } = await startCrew(PAIR, {
    boss: ({ asked }) => asked && file("a"),
    coder: ({ asked }) => !asked.includes("earlier attempt") && REFUSED,
  });
  await chat.say("Go");
  expect(await chat.tasks()).toMatchObject([{ status: "completed", attempts: 2 }]);
  expect(sentTo("coder")[1].asked).toContain("No such luck");
  expect(noticesTo("boss")).toEqual([expect.stringContaining("completed")]);
});

test("a second failure is final, and is reported once with the unfinished work", async () => {
  const { chat, noticesTo } = await startCrew(PAIR, {
    boss: ({ asked }) => asked && file("a"),
    coder: () => ({ text: "Half of it", finish: "length" }),
  });
  await chat.say("Go");
  expect(await chat.tasks()).toMatchObject([{ status: "errored", attempts: 2, output: "Half of it" }]);
  expect(noticesTo("boss")).toEqual([expect.stringMatching(/failed for good.*length_cutoff.*Half of it/s)]);
});

test("a running task that is reassigned changes hands at its next attempt", async () => {
  const { chat, noticesTo } = await startCrew(TRIO, {
    boss: ({ asked }) => asked && file({ id: "a", assignee: "coder" }),
    coder: () => chat.act("assignTask_tasks", { taskId: "a", assignee: "tester" }).then(() => REFUSED),
  });
  await chat.say("Go");
  expect(noticesTo("boss")).toEqual([expect.stringContaining("a (tester) completed")]);
});

test("notices wait for the open turn, then completions share a turn and each failure has its own", async () => {
  const { chat, noticesTo } = await startCrew(PAIR, {
    async boss({ asked, results }) {
      if (results) await chat.until(({ boards }) => boards[0].tasks.every((task) => task.endedAt));
      return asked && file("a", "bad1", "b", "bad2", "c");
    },
    coder: ({ goal }) => goal.startsWith("bad") && REFUSED,
  });
  await chat.say("Go");
  const turns = noticesTo("boss").map((text) =>
    Array.from(text.matchAll(/Task (\w+) \(/g), ([, id]) => id)
      .sort()
      .join(),
  );
  expect(turns.sort()).toEqual(["a,b,c", "bad1", "bad2"]);
});

test("a filer is not woken by its own cancel, and hears of the user's with the next message", async () => {
  const { chat, sentTo, noticesTo } = await startCrew(PAIR, {
    boss: ({ asked, results }) =>
      asked === "Go" ? file("a", "b") : results?.length === 2 && call("cancelTask", { taskId: "a" }),
    coder: () => HANG,
  });
  await chat.act("run", { message: "Go" });
  await chat.until((seen) => lines(seen).includes("boss: Filed."));
  await chat.act("cancelTask", { taskId: "b", reason: "Not needed" });
  await chat.say("Well?");
  expect(noticesTo("boss")).toEqual([]);
  expect(sentTo("boss").at(-1)?.raw).toContain("b (coder) was cancelled by the user: Not needed");
});

test("a message to a worker as it finishes adds to its result and does not replace it", async () => {
  const { chat, below } = await startCrew(PAIR, {
    boss: ({ asked }) => asked && file("a"),
    async coder({ asked }) {
      if (asked === "In metres?") return { text: "Yes." };
      await (await below("a")).act("run", { message: "In metres?" });
      return { text: "The report." };
    },
  });
  await chat.say("Go");
  expect(await chat.tasks()).toMatchObject([{ output: "The report.\n\nYes." }]);
});

test("a post session answers its post as usual, and its tasks report to it and not to the chat", async () => {
  const { chat, sentTo, noticesTo } = await startCrew(
    { desk: "flow: coordinator\nrouting: everyone\ndelegates: [boss]", ...PAIR },
    { boss: ({ asked }) => asked && file("a") },
  );
  const seen = await chat.say("Help");
  expect(lines(seen)).toEqual(["user: Help", "boss: Filed."]);
  expect(seen.boards).toEqual([]);
  expect(noticesTo("boss")).toEqual([expect.stringContaining("Did a")]);
  expect(sentTo("boss")[0].system).toContain("do not promise to report back");
});
