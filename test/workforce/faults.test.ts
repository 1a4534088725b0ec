import { tool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { databases } from "../support/database.ts";
import { ask, call, file, HANG, LINE, latch, lines, REFUSED, startCrew, statuses } from "./crew.ts";

const fileTop = ({ asked }) => asked === "Go" && file("top");

describe.each(databases)("on $name", ({ create }) => {
  const start: typeof startCrew = async (workers, players, options) =>
    startCrew(workers, players, { ...options, databaseUrl: (await create()).databaseUrl });

  test("a stop three levels deep closes every model call, starts nothing, and leaves the chat usable", async () => {
    const { engine, chat, sentTo, below } = await start(
      { ...LINE, coder: "delegates: [intern]", intern: "" },
      {
        boss: fileTop,
        lead: ({ asked }) => asked && file("a"),
        coder: ({ asked }) => (asked ? file("x", "y", { id: "z", deps: ["x"] }) : HANG),
        intern: () => HANG,
      },
    );
    await chat.act("run", { message: "Go" });
    await expect.poll(() => [sentTo("boss"), sentTo("lead"), sentTo("coder"), sentTo("intern")].flat()).toHaveLength(8);
    await chat.act("stop");
    await expect.poll(() => engine.model.openConnections).toBe(0);
    expect(statuses(await (await below("top", "a")).snapshot())).toEqual({
      x: "cancelled",
      y: "cancelled",
      z: "cancelled",
    });
    expect(await chat.snapshot()).toMatchObject({ status: "idle", outcome: "stopped" });
    expect(lines(await chat.say("Hello")).at(-1)).toBe("boss: boss replies");
    expect(engine.model.requests).toHaveLength(9);
  });

  test("a message while three slow tasks run is answered before they end, and none restarts", async () => {
    const finish = latch();
    const { chat, sentTo } = await start(LINE, {
      boss: ({ asked }) => asked === "Go" && file("a", "b", "c"),
      lead: () => finish.opened,
    });
    await chat.act("run", { message: "Go" });
    await chat.until((seen) => lines(seen).includes("boss: Filed."));
    await chat.act("run", { message: "How is it going?" });
    const answered = await chat.until((seen) => lines(seen).includes("boss: boss replies"));
    expect(Object.values(statuses(answered))).toEqual(Array(3).fill("in_progress"));
    finish.open();
    expect(await chat.settled()).toMatchObject({ outcome: "finished" });
    expect(sentTo("lead")).toHaveLength(3);
  });

  test("the tasks behind a failed one name it, and run once it is re-run", async () => {
    const { chat, noticesTo } = await start(LINE, {
      boss: ({ asked }) => asked && file("a", { id: "b", deps: ["a"] }, { id: "c", deps: ["b"] }),
      lead: ({ goal }) => goal === "a" && REFUSED,
    });
    expect((await chat.say("Go")).outcome).toBe("incomplete");
    expect((await chat.tasks()).slice(1)).toMatchObject(Array(2).fill({ whyIdle: "Stranded behind a, which failed" }));
    expect(noticesTo("boss")[0]).toContain("cannot start: b, c.");
    expect((await chat.act("rerunTask", { taskId: "c" })).error).toMatch(/Re-run a instead/);
    await chat.act("rerunTask", { taskId: "a", goal: "mended" });
    expect((await chat.settled()).outcome).toBe("finished");
    expect((await chat.tasks()).slice(3)).toMatchObject(Array(3).fill({ status: "completed" }));
  });

  test("with one model call at a time, a task that splits in two still completes", async () => {
    const { engine, chat } = await start(LINE, { boss: fileTop, lead: ({ asked }) => asked && file("a", "b") });
    engine.node.workspace.settings.update({ providers: { openai: { maxInFlight: 1 } } });
    expect(statuses(await chat.say("Go"))).toEqual({ top: "completed" });
  });

  test("after a restart, answers in reverse order and one sent twice each reach their own worker once", async () => {
    const { engine, chat, sentTo } = await start(LINE, {
      boss: ({ asked }) => asked && file("a", "b"),
      lead: ({ asked, goal }) => asked && ask(`About ${goal}?`),
    });
    await chat.say("Go");
    await engine.restart();
    const answer = (taskId: string) => chat.act("answerTask_tasks", { taskId, answer: taskId.toUpperCase() });
    expect([await answer("b"), await answer("b"), await answer("a")]).toMatchObject([
      { ok: true },
      { error: expect.stringMatching(/^not_parked_on_question/) },
      { ok: true },
    ]);
    await chat.settled();
    expect(await chat.tasks()).toMatchObject([{ output: "Did a with A" }, { output: "Did b with B" }]);
    expect(sentTo("lead")).toHaveLength(4);
  });

  test("a result whose notice is cut off by three restarts is heard once and answered once", async () => {
    const { engine, chat, sentTo, noticesTo } = await start(LINE, {
      boss: (scene) => fileTop(scene) || (scene.notice && noticesTo("boss").length <= 3 && HANG),
    });
    await chat.act("run", { message: "Go" });
    for (const calls of [1, 2, 3]) {
      await expect.poll(() => noticesTo("boss")).toHaveLength(calls);
      await engine.restart();
    }
    expect(lines(await chat.settled()).filter((line) => /completed|Noted/.test(line))).toEqual([
      "musterboard: top (top) completed.",
      "boss: Noted.",
    ]);
    expect(
      sentTo("boss")
        .at(-1)
        ?.raw.match(/\[Notice/g),
    ).toHaveLength(1);
    expect(sentTo("lead")).toHaveLength(1);
  });

  test("a restart in the middle of a split repeats no finished piece, and the parked task completes", async () => {
    let slow = true;
    const { engine, chat, sentTo, below } = await start(LINE, {
      boss: fileTop,
      lead: ({ asked }) => asked && file("a", "b"),
      coder: ({ goal }) => goal === "b" && slow && HANG,
    });
    await chat.act("run", { message: "Go" });
    await (await below("top")).until((seen) => statuses(seen).a === "completed");
    await expect.poll(() => sentTo("coder")).toHaveLength(2);
    slow = false;
    await engine.restart();
    expect((await chat.settled()).boards[0].tasks).toMatchObject([{ status: "completed", attempts: 1 }]);
    expect(
      sentTo("coder")
        .map(({ goal }) => goal)
        .sort(),
    ).toEqual(["a", "b", "b"]);
  });

  test.each([
    ["stop", /^interrupted/],
    ["throw", /Broken/],
    ["restart", /^outcome_unknown/],
  ])("after a %s during a tool call, the call has a result and the next message works", async (cut, result) => {
    const started = latch();
    const execute = () => (cut === "throw" ? Promise.reject(new Error("Broken")) : new Promise(started.open));
    const { engine, chat, sentTo } = await start(
      { boss: "tools: [deploy]" },
      { boss: ({ asked }) => asked === "Go" && call("deploy") },
      { config: { tools: { deploy: tool({ inputSchema: z.object({}), execute }) } } },
    );
    await chat.act("run", { message: "Go" });
    if (cut !== "throw") await started.opened.then(() => (cut === "stop" ? chat.act("stop") : engine.restart()));
    await chat.settled();
    expect(lines(await chat.say("Hello")).at(-1)).toBe("boss: boss replies");
    expect(
      sentTo("boss")
        .at(-1)
        ?.messages.find(({ role }) => role === "tool")?.text,
    ).toMatch(result);
  });
});
