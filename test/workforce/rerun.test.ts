import { expect, test } from "vitest";
import { file, HANG, LINE, startCrew, statuses } from "./crew.ts";

const plan = ({ asked }) => asked && file("a", "b", { id: "c", deps: ["a", "b"] });
const fileTop = ({ asked }) => asked && file("top", { id: "after", deps: ["top"] });
const splitTop = ({ asked, goal }) => asked && goal === "top" && file("a", "b");

test("a re-run copies an edited task and its dependents, reuses the rest, and is heard by the filer", async () => {
  const { chat, sentTo, noticesTo } = await startCrew(LINE, { boss: plan });
  await chat.say("Go");
  const before = await chat.tasks();
  expect(await chat.act("rerunTask", { taskId: "a", goal: "a, shorter" })).toMatchObject({ ok: true, taskId: "t_4" });
  await chat.settled();
  const after = await chat.tasks();
  expect(after.slice(0, 3)).toEqual(before);
  expect(after.slice(3)).toMatchObject([
    { rerunOf: "a", output: "Did a, shorter" },
    { rerunOf: "c", deps: ["t_4", "b"], status: "completed" },
  ]);
  expect(
    sentTo("lead")
      .slice(3)
      .map(({ goal }) => goal),
  ).toEqual(["a, shorter", "c"]);
  expect(noticesTo("boss").at(-1)).toContain("the user's re-run of c, completed");
});

test("re-running a task that is still at work cancels it and its waiting dependents", async () => {
  const { chat } = await startCrew(LINE, { boss: plan, lead: ({ goal }) => goal === "a" && HANG });
  await chat.act("run", { message: "Go" });
  await chat.until((seen) => statuses(seen).b === "completed");
  await chat.act("rerunTask", { taskId: "a", goal: "quickly" });
  expect(statuses(await chat.settled())).toEqual({
    a: "cancelled",
    b: "completed",
    c: "cancelled",
    t_4: "completed",
    t_5: "completed",
  });
});

test("re-running a piece refreshes the task above it and that task's dependents, but not its siblings", async () => {
  const { chat, sentTo, below } = await startCrew(LINE, { boss: fileTop, lead: splitTop });
  await chat.say("Go");
  await (await below("top")).act("rerunTask", { taskId: "a", goal: "a, better" });
  await chat.settled();
  expect((await chat.tasks()).slice(2)).toMatchObject([
    { rerunOf: "top", output: { pieces: [{ output: "Did b" }, { output: "Did a, better" }] } },
    { rerunOf: "after", status: "completed" },
  ]);
  expect(sentTo("coder")).toHaveLength(3);
  expect(sentTo("lead").at(-1)?.asked).toContain("Did a, better");
});

test("a piece of a task that has since been run afresh cannot be re-run", async () => {
  const { chat, below } = await startCrew(LINE, { boss: fileTop, lead: splitTop });
  await chat.say("Go");
  await chat.act("rerunTask", { taskId: "top" });
  await chat.settled();
  expect((await (await below("top")).act("rerunTask", { taskId: "a" })).error).toMatch(/^superseded/);
});

test("after a stop, re-running one piece does not pass for the whole task", async () => {
  const { chat, below, noticesTo } = await startCrew(LINE, {
    boss: fileTop,
    lead: splitTop,
    coder: ({ goal }) => goal !== "again" && HANG,
  });
  await chat.act("run", { message: "Go" });
  await chat.until((seen) => statuses(seen).top === "parked");
  await chat.act("stop");
  const pieces = await below("top");
  await pieces.act("rerunTask", { taskId: "a", goal: "again" });
  await chat.settled();
  expect((await chat.tasks())[2]).toMatchObject({
    status: "errored",
    error: "pieces_cannot_run: b (b) was stopped before it ended",
  });
  expect(noticesTo("lead").at(-1)).toContain("stopped before they ended: b.");
  await pieces.act("rerunTask", { taskId: "b", goal: "again" });
  await chat.settled();
  expect((await chat.tasks()).slice(-2)).toMatchObject([{ status: "completed" }, { status: "completed" }]);
});
