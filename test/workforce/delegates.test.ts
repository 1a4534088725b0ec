import { expect, test } from "vitest";
import { call, file, NINE_TOOLS, startCrew, workerFile } from "./crew.ts";

const TEAM = { boss: "delegates: [coder]", coder: "", tester: "" };
const PRIVATE = "---\ndescription: My own\n---\nKeep my secrets.";

test("each of the four actions answers with the session's delegates and fallback", async () => {
  const { chat, sentTo } = await startCrew(TEAM);
  const [coder, tester] = [{ worker: "coder" }, { worker: "tester", note: "Ask about flaky tests" }];
  expect(await chat.act("listDelegates")).toEqual({ ok: true, delegates: [coder], fallback: null });
  expect(await chat.act("addDelegate", tester)).toEqual({ ok: true, delegates: [coder, tester], fallback: null });
  expect(await chat.act("setFallback", coder)).toEqual({ ok: true, delegates: [coder, tester], fallback: "coder" });
  expect(await chat.act("setFallback", { worker: null })).toMatchObject({ fallback: null });
  await chat.act("setFallback", coder);
  expect(await chat.act("removeDelegate", coder)).toEqual({ ok: true, delegates: [tester], fallback: null });
  await chat.say("Hello");
  expect(sentTo("boss")[0].system).toContain("- tester: Ask about flaky tests");
});

test("a change holds for one session, through a restart, and a new session starts from the file", async () => {
  const { engine, chat } = await startCrew(TEAM);
  const other = await engine.chat("boss");
  await chat.act("addDelegate", { worker: "tester" });
  await engine.restart();
  expect((await chat.act("listDelegates")).delegates).toHaveLength(2);
  for (const session of [other, await engine.chat("boss")]) {
    expect((await session.act("listDelegates")).delegates).toEqual([{ worker: "coder" }]);
  }
});

test("a stranger, a duplicate, a 26th and one who is not listed are each refused, and nothing changes", async () => {
  const names = Array.from({ length: 25 }, (_, index) => `w${index}`);
  const { chat } = await startCrew({
    boss: `delegates: [${names}]`,
    spare: "",
    ...Object.fromEntries(names.map((name) => [name, ""])),
  });
  const before = await chat.act("listDelegates");
  for (const [action, worker, code] of [
    ["addDelegate", "ghost", "unknown_worker"],
    ["addDelegate", "w3", "duplicate_delegate"],
    ["addDelegate", "spare", "too_many_delegates"],
    ["removeDelegate", "spare", "not_a_delegate"],
    ["setFallback", "spare", "not_a_delegate"],
  ]) {
    expect(await chat.act(action, { worker })).toEqual({ ok: false, error: expect.stringMatching(`^${code}: `) });
  }
  expect(await chat.act("listDelegates")).toEqual(before);
});

test("a private worker works for its owner, and to another user looks like one that does not exist", async () => {
  const { engine, chat, sentTo } = await startCrew({ boss: "" });
  const theirs = await engine.chat("boss", "other");
  const unknown = await theirs.act("addDelegate", { worker: "mine" });
  await engine.node.store.privateWorkers.save("owner", "mine", PRIVATE);
  expect(await theirs.act("addDelegate", { worker: "mine" })).toEqual(unknown);
  await expect(engine.chat("mine", "other")).rejects.toThrow(/^unknown_worker/);
  await chat.act("addDelegate", { worker: "mine" });
  await chat.act("addTask_tasks", { goal: "Tidy" });
  await chat.settled();
  expect(sentTo("mine")[0].system).toContain("Keep my secrets.");
});

test("a name in a shared file means each user's own worker, and only while they have it", async () => {
  const { engine, chat } = await startCrew({ boss: "delegates: [mine]" });
  const theirs = await engine.chat("boss", "other");
  const { runtime, store } = engine.node;
  await store.privateWorkers.save("owner", "mine", PRIVATE);
  expect(await chat.act("addTask_tasks", { goal: "Tidy" })).toMatchObject({ ok: true });
  expect(await theirs.act("addTask_tasks", { goal: "Tidy" })).toMatchObject({ error: "no_delegation_board" });
  await chat.settled();
  await store.privateWorkers.delete("owner", "mine");
  expect((await runtime.roster("owner")).map(({ id }) => id)).toEqual(["boss"]);
  expect(await chat.act("addTask_tasks", { goal: "More" })).toMatchObject({ error: "no_delegation_board" });
});

test("every session of a chain belongs to the user who began it", async () => {
  const { engine, chat, below } = await startCrew(TEAM, { boss: ({ asked }) => asked && file("a") });
  await chat.say("Go");
  const { id } = await below("a");
  expect(await engine.session(id).snapshot()).toMatchObject({ worker: "coder" });
  await expect(engine.session(id, "other").snapshot()).rejects.toMatchObject({ code: "not_found" });
});

test("TEAM.md instructs its own team, ahead of each worker's instructions", async () => {
  const files = { "workforce/teams/eng/TEAM.md": "Ship small.", ...workerFile("eng.coder", "", "Write tests.") };
  const { chat, sentTo } = await startCrew(
    { boss: "delegates: [eng.coder]" },
    { boss: ({ asked }) => asked && file("a") },
    { files },
  );
  await chat.say("Go");
  expect(sentTo("eng.coder")[0].system).toContain("Ship small.\n\nWrite tests.");
  expect(sentTo("boss")[0].system).not.toContain("Ship small.");
});

test("an edit to a worker's file applies from its next turn, and not within the open one", async () => {
  const { engine, chat, sentTo } = await startCrew(TEAM, {
    boss({ index }) {
      if (index > 0) return undefined;
      engine.write(workerFile("boss", "", "Speak French."));
      engine.node.workspace.definitions.reload();
      return call("listTasks");
    },
  });
  await chat.say("One");
  await chat.say("Two");
  expect(sentTo("boss").map(({ system, tools }) => [system.includes("Speak French."), tools])).toEqual([
    [false, NINE_TOOLS],
    [false, NINE_TOOLS],
    [true, []],
  ]);
});

test("a task whose worker has left the roster by the time it starts fails with that cause", async () => {
  const { engine, chat } = await startCrew(TEAM);
  await chat.act("addTask_tasks", { goal: "Tidy" });
  await chat.settled();
  engine.write(workerFile("coder", "takes: nothing"));
  await chat.act("rerunTask", { taskId: "t_1" });
  await chat.settled();
  expect((await chat.tasks())[1]).toMatchObject({ status: "errored", error: expect.stringMatching(/^unknown_worker/) });
});
