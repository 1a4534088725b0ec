import { expect, test } from "vitest";
import { call, file, HANG, LINE, latch, REFUSED, type Scene, startCrew, statuses } from "./crew.ts";

type Player = NonNullable<Parameters<typeof startCrew>[1]>[string];

/** The chat files `top` for the lead. A piece whose goal starts with `bad` fails, and one with `slow` never ends. */
async function split(lead: Player, coder?: Player, workers: Record<string, string> = LINE) {
  const piece = (scene: Scene) =>
    /^bad/.test(scene.goal) ? REFUSED : /^slow/.test(scene.goal) ? HANG : coder?.(scene);
  const crew = await startCrew(workers, { boss: ({ asked }) => asked && file("top"), lead, coder: piece });
  await crew.chat.act("run", { message: "Go" });
  const top = async () => (await crew.chat.settled()).boards[0].tasks[0];
  return { ...crew, top, pieces: await crew.below("top") };
}
const failureOf = (id: string, { notice }: Scene) => notice.includes(`Task ${id} (coder) failed`);

test("a split task parks, then completes with its pieces' results and the worker's last reply", async () => {
  const finish = latch();
  const { chat, top, noticesTo, sentTo } = await split(
    ({ asked, notice }) =>
      asked ? file("a", "b") : notice.includes("No task is still open") && { text: "Both done." },
    ({ goal }) => goal === "b" && finish.opened,
  );
  await chat.until((seen) => statuses(seen).top === "parked");
  expect(noticesTo("boss")).toEqual([]);
  finish.open();
  const pieces = ["a", "b"].map((id) => ({
    taskId: id,
    goal: id,
    assignee: "coder",
    status: "completed",
    output: `Did ${id}`,
  }));
  expect((await top()).output).toEqual({ pieces, summary: "Both done." });
  expect(noticesTo("boss")).toEqual([expect.stringMatching(/top \(lead\) completed.*Did a.*Did b/s)]);
  expect(sentTo("coder")[0].tools).toEqual(["parkOnQuestion"]);
});

test("a piece's ending counts only after the turn that it wakes, which can file more", async () => {
  const { top } = await split(({ asked, notice }) => (asked ? file("a") : notice.includes("Did a") && file("b")));
  expect((await top()).output).toMatchObject({ pieces: [{ taskId: "a" }, { taskId: "b", status: "completed" }] });
});

test("a failure left alone fails the task once every piece has ended, naming each, with no second attempt", async () => {
  const { top, noticesTo } = await split(({ asked }) => asked && file("bad1", "a", "bad2"));
  expect(await top()).toMatchObject({
    status: "errored",
    attempts: 1,
    error: expect.stringMatching(/^pieces_failed: bad1 .*; bad2 /),
  });
  expect(noticesTo("boss")).toEqual([expect.stringMatching(/top \(lead\) failed for good.*bad1.*Did a/s)]);
});

test.each(["coder", "tester"])(
  "a piece filed for %s in the turn that a failure woke takes the failure's place",
  async (assignee) => {
    const { top } = await split(
      (scene) =>
        scene.asked
          ? file({ id: "bad", assignee: "coder" })
          : failureOf("bad", scene) && file({ id: "again", assignee }),
      undefined,
      { ...LINE, lead: "delegates: [coder, tester]", tester: "" },
    );
    expect(await top()).toMatchObject({ status: "completed", output: { pieces: [{ taskId: "again", assignee }] } });
  },
);

test("a retry that fails and is left alone is the one named", async () => {
  const { top } = await split((scene) => (scene.asked ? file("bad1") : failureOf("bad1", scene) && file("bad2")));
  expect((await top()).error).toMatch(/^pieces_failed: bad2 [^;]*$/);
});

test("a retry that fails can be retried in the turn that it woke", async () => {
  const { top } = await split((scene) =>
    scene.asked ? file("bad1") : failureOf("bad1", scene) ? file("bad2") : failureOf("bad2", scene) && file("third"),
  );
  expect(await top()).toMatchObject({ status: "completed", output: { pieces: [{ taskId: "third" }] } });
});

test("a piece filed in a later turn is new work, so the failure still fails the task", async () => {
  const heard = latch();
  const { top, pieces } = await split(
    (scene) => {
      if (failureOf("bad", scene)) heard.open();
      return scene.asked ? file("bad", "a") : scene.notice.includes("Did a\n") && file("late");
    },
    () => heard.opened,
  );
  expect((await top()).error).toMatch(/^pieces_failed: bad /);
  expect(statuses(await pieces.snapshot())).toMatchObject({ late: "completed" });
});

test("a retry stands for one failure only", async () => {
  const { top } = await split((scene) =>
    scene.asked ? file("bad1", "bad2") : failureOf("bad1", scene) && file("again"),
  );
  expect((await top()).error).toMatch(/^pieces_failed: bad2 [^;]*$/);
});

test("all that the turn files is the retry, and the failed piece's dependents wait on all of it", async () => {
  const { top, sentTo } = await split((scene) =>
    scene.asked ? file("bad", { id: "next", deps: ["bad"] }) : failureOf("bad", scene) && file("half1", "half2"),
  );
  expect((await top()).status).toBe("completed");
  expect(sentTo("coder").find(({ goal }) => goal === "next")?.asked).toMatch(/Did half1.*Did half2/s);
});

test("a piece that depends on the failed one, directly or not, is no retry", async () => {
  const { top } = await split((scene) =>
    scene.asked ? file("bad") : failureOf("bad", scene) && file({ id: "a", deps: ["bad"] }, { id: "b", deps: ["a"] }),
  );
  expect((await top()).error).toMatch(/^pieces_failed: bad .*a \(a\) is stranded behind bad; b \(b\) is stranded/);
});

test("a dependent of the failed piece waits on the retry, also when it is filed with the retry or after it", async () => {
  const { top, pieces } = await split((scene) => {
    if (failureOf("bad", scene)) return file("again", { id: "with", deps: ["bad"] });
    return scene.asked ? file("bad") : scene.notice.includes("Did again") && file({ id: "after", deps: ["bad"] });
  });
  expect((await top()).status).toBe("completed");
  expect((await pieces.tasks()).slice(2).map(({ deps }) => deps)).toEqual([["again"], ["again"]]);
});

test("a piece that its own worker fails still wakes the turn that can retry it", async () => {
  const { top } = await split((scene) => {
    if (scene.results?.[0].taskId === "slow") return call("failTask", { taskId: "slow", error: "Too slow" });
    return scene.asked ? file("slow") : failureOf("slow", scene) && file("again");
  });
  expect(await top()).toMatchObject({ status: "completed", output: { pieces: [{ taskId: "again" }] } });
});

test("the user's cancel of one piece wakes the worker and does not fail the task", async () => {
  const { top, pieces, noticesTo } = await split(({ asked }) => asked && file("a", "slow"));
  await pieces.until((seen) => statuses(seen).a === "completed");
  await pieces.act("cancelTask", { taskId: "slow" });
  expect(await top()).toMatchObject({ status: "completed", output: { pieces: [{}, { status: "cancelled" }] } });
  expect(noticesTo("lead").join()).toContain("slow (coder) was cancelled by the user");
});

test("a worker that cancels its own pieces is not woken, and completes with its reply", async () => {
  const { top, noticesTo } = await split(({ asked, results }) =>
    asked ? file("slow") : results?.[0].taskId ? call("cancelTask", { taskId: "slow" }) : { text: "Did it myself." },
  );
  expect(await top()).toMatchObject({ status: "completed", output: { summary: "Did it myself." } });
  expect(noticesTo("lead")).toEqual([]);
});

test.each([
  ["when others cancel every piece, the task fails", "slow", /^pieces_cancelled/],
  ["a cancelled retry brings the failure back", "bad", /^pieces_failed: bad /],
])("%s", async (_title, first, error) => {
  const { top, pieces } = await split((scene) => (scene.asked ? file(first) : failureOf("bad", scene) && file("slow")));
  await pieces.until((seen) => statuses(seen).slow && seen.messages.at(-1)?.text === "Filed.");
  await pieces.act("cancelTask", { taskId: "slow" });
  expect((await top()).error).toMatch(error);
});

test("a wake turn that fails is tried again with the pieces kept, and keeps its chance to retry", async () => {
  const { top, sentTo } = await split((scene) => {
    if (failureOf("bad", scene)) return REFUSED;
    return scene.asked && file(scene.asked.includes("pieces that you filed still stand") ? "again" : "bad");
  });
  expect(await top()).toMatchObject({ status: "completed", attempts: 2, output: { pieces: [{ taskId: "again" }] } });
  expect(sentTo("coder").map(({ goal }) => goal)).toEqual(["bad", "bad", "again"]);
});

test("a wake turn that fails for good fails the task and cancels the pieces that are left", async () => {
  const { top, pieces } = await split(({ messages, results }) =>
    messages.length === 1 ? file("a", "slow") : !results && REFUSED,
  );
  expect(await top()).toMatchObject({ status: "errored", error: expect.stringContaining("No such luck") });
  expect(statuses(await pieces.snapshot())).toEqual({ a: "completed", slow: "cancelled" });
});

test("when all that is left is blocked or unassigned, the task fails naming those pieces", async () => {
  const { top } = await split(
    ({ asked, results }) => (asked ? file("a", "b") : results?.length === 2 && call("blockTask", { taskId: "a" })),
    undefined,
    { ...LINE, lead: "delegates: [coder, tester]", tester: "" },
  );
  expect((await top()).error).toBe("pieces_cannot_run: a (a) is blocked; b (b) has no assignee");
});
