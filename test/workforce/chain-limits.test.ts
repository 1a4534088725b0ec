import { expect, test } from "vitest";
import { parseConfig } from "../../lib/runtime/config.ts";
import { file, LINE, type Scene, startCrew, statuses } from "./crew.ts";

const CAPPED = { ok: false, error: "total_task_cap_exceeded" };
const many = (prefix: string, count: number) =>
  file(...Array.from({ length: count }, (_, index) => `${prefix}${index}`));
const refusalsIn = (scenes: Scene[]) => scenes.flatMap(({ results = [] }) => results.filter(({ ok }) => !ok));
const fanOut = {
  boss: ({ asked }: Scene) => asked && file("top"),
  lead: ({ asked, goal }: Scene) => asked && many(goal, 5),
};
const RECURSIVE = { boss: "delegates: [lead]", lead: "delegates: [lead]" };

test("two workers that always file for each other are refused past five boards, whatever the task limit", async () => {
  const pass = ({ asked, goal }: Scene) => asked && file(`${goal}x`);
  const { chat, sentTo, below } = await startCrew(
    { ping: "delegates: [pong]", pong: "delegates: [ping]" },
    { ping: pass, pong: pass },
    { config: { limits: { taskChainLimit: 250 } } },
  );
  expect(statuses(await chat.say("Go"))).toEqual({ x: "completed" });
  expect(refusalsIn([...sentTo("ping"), ...sentTo("pong")])).toMatchObject([CAPPED]);
  expect(await (await below("x", "xx", "xxx", "xxxx", "xxxxx")).tasks()).toEqual([]);
});

test("workers that all file five pieces at once get exactly 100 tasks under their top task", async () => {
  const { chat, sentTo } = await startCrew(RECURSIVE, fanOut);
  expect(statuses(await chat.say("Go"))).toEqual({ top: "completed" });
  const added = (await chat.events()).filter((event) => event.type === "task-change" && event.kind === "added");
  expect(added).toHaveLength(1 + 100);
  expect(refusalsIn(sentTo("lead"))).toMatchObject(Array(101 * 5 - 100).fill(CAPPED));
});

test("one budget covers the whole tree", async () => {
  const { engine, chat } = await startCrew(RECURSIVE, fanOut, { config: { limits: { budget: { calls: 12 } } } });
  expect(await chat.say("Go")).toMatchObject({ status: "waiting", needs: [{ kind: "pause" }] });
  expect(engine.model.requests.length).toBeLessThanOrEqual(12);
});

test("taskChainLimit sets the count, which includes finished tasks and starts anew for each top task", async () => {
  const { chat, sentTo, below } = await startCrew(
    LINE,
    {
      boss: ({ asked }) => asked && file("one", "two"),
      lead: ({ asked, notice, goal }) =>
        asked ? many(goal, 2) : notice.includes("No task is still open") && file("more"),
    },
    { config: { limits: { taskChainLimit: 2 } } },
  );
  await chat.say("Go");
  for (const id of ["one", "two"]) expect(await (await below(id)).tasks()).toHaveLength(2);
  expect(refusalsIn(sentTo("lead"))).toMatchObject([CAPPED, CAPPED]);
});

test.each([0, -1, 2.5, "3", null, Number.POSITIVE_INFINITY])(
  "a taskChainLimit of %j is refused at start-up",
  (taskChainLimit) => {
    expect(() => parseConfig({ limits: { taskChainLimit } })).toThrow(/taskChainLimit/);
  },
);

test("a coordinator that files the same goal on every wake is paused at the fourth", async () => {
  const { chat, sentTo } = await startCrew(LINE, { boss: ({ results }) => !results && file({ goal: "Check again" }) });
  expect(await chat.say("Go")).toMatchObject({
    status: "waiting",
    needs: [{ text: expect.stringContaining("a fourth time") }],
  });
  expect(sentTo("lead")).toHaveLength(3);
});
