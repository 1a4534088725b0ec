import { expect, test } from "vitest";
import { call, file, LINE, startCrew, statuses } from "./crew.ts";

test("under review no task of the chat starts until approval, and pieces below need none", async () => {
  const { chat, sentTo } = await startCrew(LINE, {
    boss: ({ asked }) => asked && file("top"),
    lead: ({ asked }) => asked && file("a"),
  });
  const { status, needs } = await chat.say("Go", { review: true });
  expect([status, needs[0].kind, sentTo("lead")]).toEqual(["waiting", "review", []]);
  await chat.act("approvePlan", { boardId: needs[0].boardId });
  expect(statuses(await chat.settled())).toEqual({ top: "completed" });
});

test("a plan sent back reaches the model with the comment, and its revision is reviewed again", async () => {
  const { chat, noticesTo } = await startCrew(LINE, {
    boss({ asked, notice, results }) {
      if (notice.includes("sent back")) return file("small");
      return asked ? file("big") : results?.[0].taskId === "small" && call("cancelTask", { taskId: "big" });
    },
  });
  const [{ boardId }] = (await chat.say("Go", { review: true })).needs;
  await chat.act("rejectPlan", { boardId, comment: "Less, please" });
  expect(await chat.settled()).toMatchObject({ status: "waiting", needs: [{ kind: "review" }] });
  expect(noticesTo("boss")[0]).toContain("Less, please");
  await chat.act("approvePlan", { boardId });
  expect(statuses(await chat.settled())).toEqual({ big: "cancelled", small: "completed" });
});

test("cancelling every task of a plan ends its review", async () => {
  const { chat } = await startCrew(LINE, { boss: ({ asked }) => asked && file("top") });
  await chat.say("Go", { review: true });
  await chat.act("cancelTask", { taskId: "top" });
  expect(await chat.settled()).toMatchObject({ status: "idle", needs: [] });
});
