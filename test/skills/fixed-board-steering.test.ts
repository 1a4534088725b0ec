import { expect, test } from "vitest";
import { goalSeekLoop } from "../../lib/index.ts";
import { add, call, gate, lastWords, REJECTED, runBoard, startTeam, statuses } from "../support/scripts.ts";
import { task, withBoard, withTool } from "./fixed-board-setup.ts";

const asAssignee = { lead: [[add("outer", { assignee: "board" }), add("after", { deps: ["outer"] }), runBoard]] };

test("a fixed board can be a task's assignee, and resumes after a restart without repeating finished work", async () => {
  const slow = gate();
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("first"), task("second", { deps: ["first"] })] }),
    ...asAssignee,
    agent: (goal) => (goal === "second" ? slow.passed : undefined),
  });
  await team.send();
  await team.reached("first", "second");
  await team.engine.restart();
  slow.open();
  expect((await team.settled()).outcome).toBe("finished");
  expect(team.worked()).toEqual(["first", "second", "second", "after"]);
  expect(team.requestFor("after").lastText).toContain("did second");
  expect(team.leadRequests()).toHaveLength(2);
});

test("cancelling the task that runs a fixed board cancels that board's work too", async () => {
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("inner")] }),
    ...asAssignee,
    agent: () => gate().passed,
  });
  await team.send();
  await team.reached("inner");
  await team.act("cancelTask", { taskId: "outer" });
  expect(statuses(await team.snapshot())).toMatchObject({ outer: "cancelled", inner: "cancelled" });
  await team.settled();
  await expect.poll(() => team.engine.model.openConnections).toBe(0);
  expect(team.leadRequests()).toHaveLength(2);
});

test.for([
  { readOnly: true, status: "completed" },
  { readOnly: false, status: "errored" },
])("with readOnly $readOnly, a function that a restart cut off ends as $status", async ({ readOnly, status }) => {
  const [begun, slow] = [gate(), gate()];
  const defaultWorker = () => {
    begun.open();
    return slow.passed;
  };
  const team = await startTeam(withBoard({ readOnly, defaultWorker, initialTasks: [task("a")] }));
  await team.send();
  await begun.passed;
  await team.engine.restart();
  slow.open();
  expect(statuses(await team.settled())).toEqual({ a: status });
});

test("a task that is re-run while its board drains stands in the result in place of the original", async () => {
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("a")] }),
    agent: (goal) => (goal === "a" ? gate().passed : undefined),
  });
  await team.send();
  await team.reached("a");
  await team.act("rerunTask", { taskId: "a", goal: "better" });
  await team.settled();
  expect(team.results()[0].tasks).toMatchObject([{ id: "a", output: "did better" }]);
});

test("stop reaches a fixed board that an agent of a skill board has called", async () => {
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("deep"), task("deeper", { deps: ["deep"] })] }),
    skill: "agents: { foreman: { prompt: A., tools: [board] } }",
    lead: [[add("top", { assignee: "foreman" }), runBoard]],
    agent: (goal) => (goal === "top" ? { calls: [call("board")] } : gate().passed),
  });
  await team.send();
  await team.reached("top", "deep");
  await team.act("stop");
  await expect.poll(() => team.engine.model.openConnections).toBe(0);
  const foreman = team.engine.session((await team.tasks())[0]?.sessionId ?? "");
  expect(statuses(await foreman.snapshot())).toEqual({ deep: "cancelled", deeper: "cancelled" });
});

test("a message is answered while a fixed board runs as a task", async () => {
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("inner")] }),
    ...asAssignee,
    agent: () => gate().passed,
  });
  await team.send();
  await team.reached("inner");
  await team.send("How is it going?");
  const during = await team.until(({ messages }) => messages.at(-1)?.text === "Done.");
  expect(statuses(during)).toMatchObject({ inner: "in_progress" });
});

test("a message is answered while a called board runs, and its final result follows once, across a restart", async () => {
  const slow = gate();
  const loop = goalSeekLoop({
    name: "drafts",
    seed: [task("first")],
    judge: ({ iteration }) => (iteration < 2 ? { decision: "replan", tasks: [task("second")] } : { decision: "done" }),
    finalize: () => "The final draft",
  });
  const team = await startTeam({
    ...withTool(loop),
    lead: [[call("board")], "Under way.", "Still under way."],
    agent: () => slow.passed,
  });
  await team.send();
  await team.reached("first");
  for (const reply of ["Under way.", "Still under way."]) {
    await team.send("How is it going?");
    expect((await team.until((seen) => lastWords(seen) === reply)).status).toBe("working");
  }
  expect(team.results()).toMatchObject([{ status: "running", tasks: { in_progress: 1 } }]);
  await team.engine.restart();
  slow.open();
  const end = await team.settled();
  expect(end.outcome).toBe("finished");
  expect(statuses(end)).toEqual({ first: "completed", second: "completed" });
  expect(team.leadRequests()).toHaveLength(4);
  expect(team.lastLead().lastText).toContain("The final draft");
});

test("a called board outlives a failed answer to a message, and is still reported", async () => {
  const slow = gate();
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("a")] }),
    lead: [[call("board")], REJECTED],
    agent: () => slow.passed,
  });
  await team.send();
  await team.reached("a");
  await team.send("How is it going?");
  await team.until((seen) => lastWords(seen)?.includes("No such luck"));
  slow.open();
  expect(lastWords(await team.settled())).toBe("Done.");
  expect(team.lastLead().lastText).toContain("did a");
});

test("a message that came before a called board went to review is answered, and the plan still waits", async () => {
  const thinking = gate();
  const team = await startTeam({
    ...withBoard({ initialTasks: [task("a")] }),
    lead: [() => thinking.passed.then(() => ({ calls: [call("board")] })), "It waits for you."],
  });
  await team.send("Go", { review: true });
  await expect.poll(team.leadRequests).toHaveLength(1);
  await team.send("Any news?", { review: true });
  thinking.open();
  const waiting = await team.settled();
  expect(lastWords(waiting)).toBe("It waits for you.");
  await team.act("approvePlan", { boardId: waiting.needs[0]?.boardId });
  expect((await team.settled()).outcome).toBe("finished");
  expect(team.lastLead().lastText).toContain("did a");
});

async function inReview() {
  const team = await startTeam(withBoard({ initialTasks: [task("a"), task("b", { deps: ["a"] })] }));
  const waiting = await team.say("Go", { review: true });
  expect(waiting).toMatchObject({ status: "waiting", needs: [{ kind: "review" }] });
  expect(team.worked()).toEqual([]);
  return { ...team, boardId: waiting.needs[0]?.boardId };
}

test("with review on, a fixed board that the model calls waits for approval, even across a restart", async () => {
  const team = await inReview();
  await team.engine.restart();
  await team.act("approvePlan", { boardId: team.boardId });
  expect((await team.settled()).outcome).toBe("finished");
  expect(team.worked()).toEqual(["a", "b"]);
});

test("sending a fixed board back cancels its tasks and gives the model the comment", async () => {
  const team = await inReview();
  await team.act("rejectPlan", { boardId: team.boardId, comment: "Not now" });
  expect(statuses(await team.settled())).toEqual({ a: "cancelled", b: "cancelled" });
  expect(team.results()).toMatchObject([{ status: "rejected", comment: "Not now" }]);
});

test("writing instead of approving a fixed board sends it back, and the message is heard", async () => {
  const team = await inReview();
  expect(statuses(await team.say("Wait"))).toEqual({ a: "cancelled", b: "cancelled" });
  expect(team.lastLead().lastText).toContain("Wait");
});

test("a fixed board whose every task is cancelled in review ends without being seeded again", async () => {
  const team = await inReview();
  for (const taskId of ["b", "a"]) await team.act("cancelTask", { taskId });
  const end = await team.settled();
  expect(end.status).toBe("idle");
  expect(JSON.stringify(team.results())).not.toContain("duplicate_task_id");
  expect(statuses(end)).toEqual({ a: "cancelled", b: "cancelled" });
});
