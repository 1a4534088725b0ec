import { expect, test } from "vitest";
import { z } from "zod";
import { workerFlow } from "../../lib/index.ts";
import { ask, latch, startCrew, statuses } from "./crew.ts";

const TEAM = { boss: "delegates: [coder]", coder: "" };

test("a repeated action that at first changed nothing leaves later work alone", async () => {
  const { chat } = await startCrew(TEAM, { coder: () => ask("Which?") });
  const early = () =>
    Promise.all([chat.act("answerTask_tasks", { taskId: "t_1", answer: "Red" }, "one"), chat.act("stop", {}, "two")]);
  const first = await early();
  await chat.act("addTask_tasks", { goal: "Paint" });
  await chat.settled();
  expect(await early()).toEqual(first);
  expect(statuses(await chat.snapshot())).toEqual({ t_1: "parked" });
});

test("a flow's own action runs once for a key, even when the repeat comes before its answer", async () => {
  const slow = latch();
  let runs = 0;
  async function execute() {
    runs++;
    await slow.opened;
    return { ok: true, runs } as const;
  }
  const own = workerFlow(() => ({ kind: "own", actions: { run: {}, send: { inputSchema: z.object({}), execute } } }));
  const { chat } = await startCrew({ boss: "flow: own" }, {}, { config: { flows: { own } } });
  const send = () => chat.act("send", {}, "same");
  const both = Promise.all([send(), send()]);
  await expect.poll(() => runs).toBeGreaterThan(0);
  slow.open();
  expect([...(await both), await send()]).toEqual(Array(3).fill({ ok: true, runs: 1 }));
});

test("an action with misnamed dependencies is refused by name, so no edge is dropped", async () => {
  const { chat } = await startCrew(TEAM);
  await expect(chat.act("addTask_tasks", { goal: "Paint", dependsOn: ["t_1"] })).rejects.toMatchObject({
    code: "bad_request",
    message: expect.stringContaining("dependsOn"),
  });
  expect(await chat.tasks()).toEqual([]);
});
