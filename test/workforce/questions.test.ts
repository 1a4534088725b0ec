import { expect, test } from "vitest";
import { ask, call, file, LINE, latch, REFUSED, startCrew, statuses } from "./crew.ts";

const PAIR = { boss: "delegates: [coder]", coder: "" };
const fileTop = ({ asked }) => asked && file("top");
const askColour = ({ asked }) => asked && ask("Which colour?");

test("a question parks the task, and the user's answer continues the turn that asked at no cost in attempts", async () => {
  const { chat, sentTo, noticesTo } = await startCrew(PAIR, { boss: fileTop, coder: askColour });
  expect(await chat.say("Go")).toMatchObject({
    status: "waiting",
    needs: [{ kind: "question", sessionId: chat.id, taskId: "top", text: "Which colour?" }],
    boards: [{ tasks: [{ status: "parked", question: "Which colour?" }] }],
  });
  await chat.act("answerTask_tasks", { taskId: "top", answer: "red" });
  expect(await chat.settled()).toMatchObject({
    needs: [],
    boards: [{ tasks: [{ attempts: 1, output: "Did top with red" }] }],
  });
  expect(sentTo("coder")[1].messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
  expect(noticesTo("boss")).toEqual([
    expect.stringContaining("Question: Which colour?"),
    expect.stringContaining("completed"),
  ]);
});

test("a second attempt is told what the first asked and was answered", async () => {
  const { chat, sentTo } = await startCrew(PAIR, {
    boss: fileTop,
    coder: (scene) => (scene.results ? REFUSED : !scene.asked.includes("earlier attempt") && askColour(scene)),
  });
  await chat.say("Go");
  await chat.act("answerTask", { taskId: "top", answer: "red" });
  expect((await chat.settled()).boards[0].tasks).toMatchObject([{ status: "completed", attempts: 2 }]);
  expect(sentTo("coder").at(-1).lastText).toMatch(/<question>\sWhich colour\?.*<answer>\sred/s);
});

test("the filer can answer in the turn that the question woke", async () => {
  const { chat } = await startCrew(PAIR, {
    boss: (scene) =>
      fileTop(scene) || (scene.notice.includes("Question:") && call("answerTask", { taskId: "top", answer: "blue" })),
    coder: askColour,
  });
  expect(await chat.say("Go")).toMatchObject({
    status: "idle",
    boards: [{ tasks: [{ output: "Did top with blue" }] }],
  });
});

test("a piece's question shows in the chat, and a task that waits only on pieces takes no answer", async () => {
  const { engine, chat } = await startCrew(LINE, {
    boss: fileTop,
    lead: ({ asked }) => asked && file("a"),
    coder: askColour,
  });
  const [need] = (await chat.say("Go")).needs;
  expect((await chat.act("answerTask", { taskId: "top", answer: "red" })).error).toMatch(/^not_parked_on_question/);
  await engine.session(need.sessionId).act("answerTask", { taskId: need.taskId, answer: "red" });
  expect((await chat.settled()).boards[0].tasks[0].output).toMatchObject({ pieces: [{ output: "Did a with red" }] });
});

test("a task can wait on a question and on pieces at once, and ends only after both", async () => {
  const { chat, below } = await startCrew(LINE, {
    boss: fileTop,
    lead: ({ asked, results }) => (asked ? file("a") : results?.[0].taskId === "a" && ask("Which colour?")),
  });
  expect(statuses(await chat.say("Go"))).toEqual({ top: "parked" });
  expect(statuses(await (await below("top")).snapshot())).toEqual({ a: "completed" });
  await chat.act("answerTask", { taskId: "top", answer: "red" });
  expect(statuses(await chat.settled())).toEqual({ top: "completed" });
});

test("a filer that was busy through two questions is put only the open one, once", async () => {
  const free = latch();
  const { chat, noticesTo } = await startCrew(PAIR, {
    boss: (scene) => (scene.results ? free.opened : fileTop(scene)),
    coder: ({ asked }) => ask(asked ? "First?" : "Second?"),
  });
  await chat.act("run", { message: "Go" });
  await chat.until(({ needs }) => needs[0]?.text === "First?");
  await chat.act("answerTask", { taskId: "top", answer: "yes" });
  await chat.until(({ needs }) => needs[0]?.text === "Second?");
  free.open();
  await chat.settled();
  expect(noticesTo("boss")).toEqual([expect.stringContaining("no longer needs"), expect.stringContaining("Second?")]);
});

test("an answered task goes on even if it was unassigned meanwhile, and cannot be blocked on the way", async () => {
  const calls = [
    { name: "answerTask", input: { taskId: "top", answer: "red" } },
    { name: "blockTask", input: { taskId: "top" } },
  ];
  const { chat, sentTo } = await startCrew(PAIR, {
    boss: (scene) => (scene.asked === "Red" ? { calls } : fileTop(scene)),
    coder: askColour,
  });
  await chat.say("Go");
  await chat.act("editTask", { taskId: "top", assignee: null });
  expect(statuses(await chat.say("Red"))).toEqual({ top: "completed" });
  expect(sentTo("boss").findLast(({ results }) => results)?.results?.[1].error).toMatch(/^illegal_status_transition/);
});

test("cancelling a task withdraws its question", async () => {
  const { chat } = await startCrew(PAIR, { boss: fileTop, coder: askColour });
  await chat.say("Go");
  await chat.act("cancelTask", { taskId: "top" });
  expect(await chat.settled()).toMatchObject({ status: "idle", needs: [] });
});
