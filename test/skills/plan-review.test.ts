import { expect, test } from "vitest";
import {
  add,
  call,
  lastWords,
  REJECTED,
  runBoard,
  startTeam,
  statuses,
  type TeamOptions,
  taskIn,
} from "../support/scripts.ts";

const PLAN = { boardId: "b_1" };
const cancel = (taskId: string) => call("cancelTask", { taskId });

async function underReview(lead: TeamOptions["lead"]) {
  const team = await startTeam({ lead });
  expect(await team.say("Go", { review: true })).toMatchObject({
    status: "waiting",
    needs: [{ kind: "review", ...PLAN }],
  });
  const decide = async (action: string, more = {}) => {
    expect(await team.act(action, { ...PLAN, ...more })).toEqual({ ok: true });
    return team.settled();
  };
  return { ...team, approve: () => decide("approvePlan"), reject: () => decide("rejectPlan", { comment: "Cheaper" }) };
}

test("nothing starts until the plan is approved, across a restart, and it runs as the user edited it", async () => {
  const team = await underReview([[add("a"), add("b", { deps: ["a"] }), add("c"), runBoard]]);
  await team.engine.restart();
  expect(await team.act("editTask", { taskId: "a", deps: ["b"] })).toMatchObject({
    error: expect.stringMatching(/^dependency_cycle/),
  });
  await team.act("editTask", { taskId: "b", deps: [] });
  await team.act("editTask", { taskId: "a", goal: "edited", assignee: "writer", deps: ["b"] });
  await team.act("cancelTask", { taskId: "c" });
  await team.act("addTask", { ...PLAN, id: "d", goal: "d", deps: ["a"] });
  expect(taskIn(await team.settled(), "b")?.whyIdle).toBe("Waiting for plan review");
  expect(team.worked()).toEqual([]);
  expect((await team.approve()).outcome).toBe("finished");
  expect(team.worked()).toEqual(["b", "edited", "d"]);
  expect(team.requestFor("edited").system).toMatch(/^You write/);
  expect(await team.act("approvePlan", PLAN)).toMatchObject({ error: expect.stringMatching(/^not_in_review/) });
});

test("a plan that is sent back reaches the model with the comment, and its next plan is reviewed too", async () => {
  const team = await underReview([
    [add("a"), runBoard],
    [cancel("a"), add("b"), runBoard],
  ]);
  expect((await team.reject()).status).toBe("waiting");
  expect(team.results()[1]).toMatchObject({ status: "rejected", comment: "Cheaper" });
  expect(statuses(await team.approve())).toEqual({ a: "cancelled", b: "completed" });
});

test("a plan left without runBoard is reviewed when the model stops, and can still be approved", async () => {
  const team = await underReview([[add("a")], "Here is my plan."]);
  expect(lastWords(await team.approve())).toBe("Done.");
  expect(team.lastLead().lastText).toContain("did a");
});

test("such a plan can be sent back and mended on the same board", async () => {
  const team = await underReview([[add("a")], "Here is my plan.", [cancel("a"), add("b"), runBoard]]);
  expect((await team.reject()).needs).toMatchObject([PLAN]);
  expect(team.lastLead().lastText).toContain("Cheaper");
  expect(await team.approve()).toMatchObject({ status: "idle", outcome: "finished" });
  expect(team.worked()).toEqual(["b"]);
});

test("a plan that is sent back after its turn has failed is dropped, since no later turn could mend it", async () => {
  const team = await underReview([[add("a")], REJECTED]);
  const end = await team.reject();
  expect(end).toMatchObject({ status: "idle", needs: [] });
  expect(statuses(end)).toEqual({ a: "cancelled" });
});

test("a message during a review is told that nothing runs yet, and what it changes is reviewed too", async () => {
  const team = await underReview([
    [add("a"), runBoard],
    [cancel("a"), add("b"), runBoard],
  ]);
  expect((await team.say("Do b instead")).status).toBe("waiting");
  expect(team.results()[1].hint).toMatch(/approv/);
  expect(team.worked()).toEqual([]);
  expect(statuses(await team.approve())).toEqual({ a: "cancelled", b: "completed" });
});

test("a plan that is cancelled whole no longer waits for review", async () => {
  const team = await underReview([[add("a"), runBoard], [cancel("a")], "Dropped."]);
  const end = await team.say("Never mind");
  expect(end).toMatchObject({ status: "idle", needs: [] });
  expect(lastWords(end)).toBe("Dropped.");
});
