import { expect, test } from "vitest";
import {
  add,
  call,
  failing,
  gate,
  lastWords,
  runBoard,
  runTeam,
  startTeam,
  statuses,
  taskIn,
  tasksIn,
} from "../support/scripts.ts";

test("a plan of any depth and its runBoard fit in one step, so the coordinator is called twice", async () => {
  const chain = Array.from({ length: 12 }, (_, n) =>
    add(`n${n}`, { assignee: "writer", deps: n ? [`n${n - 1}`] : [] }),
  );
  const team = await runTeam({ lead: [[...chain, runBoard]] });
  const tasks = chain.map((_, n) => ({
    id: `n${n}`,
    goal: `n${n}`,
    status: "completed",
    assignee: "writer",
    output: `did n${n}`,
  }));
  expect(team.results().at(-1)).toEqual({ status: "drained", tasks });
  expect(team.leadRequests()).toHaveLength(2);
  expect(team.end).toMatchObject({ status: "idle", outcome: "finished", title: "Go" });
  expect(team.engine.model.requests).toHaveLength(14);
});

test("four tasks run at once, by priority, then longest chain, then age, and a free slot waits for no layer", async () => {
  const [first, rest] = [gate(), gate()];
  const plan = [
    add("old"),
    add("older"),
    add("young"),
    add("head"),
    add("tail", { deps: ["head"], priority: 1 }),
    add("urgent", { priority: 5 }),
  ];
  const team = await startTeam({
    lead: [[...plan, runBoard]],
    agent: (goal) => (goal === "head" ? first : rest).passed,
  });
  await team.send();
  await team.reached("urgent", "head", "old", "older");
  const early = await team.snapshot();
  expect(["young", "tail"].map((id) => taskIn(early, id)?.whyIdle)).toEqual([
    "Waiting for a free slot",
    "Waiting for head",
  ]);
  first.open();
  await team.reached("urgent", "head", "old", "older", "tail");
  rest.open();
  expect((await team.settled()).outcome).toBe("finished");
});

test("a board whose only trouble is a failed task has drained, and the task ran once", async () => {
  const team = await runTeam({ agent: failing, lead: [[add("bad", { maxAttempts: 3 }), add("good"), runBoard]] });
  expect(team.results()[2]).toMatchObject({
    status: "drained",
    tasks: [{ status: "errored", error: expect.stringContaining("No such luck") }, {}],
  });
  expect(team.worked().sort()).toEqual(["bad", "good"]);
});

test("a failure does not cascade: its dependents stay pending and name it, and the board is blocked", async () => {
  const team = await runTeam({
    agent: failing,
    lead: [[add("bad"), add("b", { deps: ["bad"] }), add("c", { deps: ["b"] }), runBoard]],
  });
  expect(team.results()[3].status).toBe("blocked");
  const stranded = { status: "pending", whyIdle: "Stranded behind bad, which failed" };
  expect(tasksIn(team.end)).toMatchObject([{ status: "errored" }, stranded, stranded]);
  expect(team.end.outcome).toBe("incomplete");
  expect(team.leadRequests()).toHaveLength(2);
});

test("a blocked task never runs, and leaves the board blocked with its reason", async () => {
  const team = await runTeam({
    lead: [[add("a"), add("b"), call("blockTask", { taskId: "a", reason: "No access" }), runBoard]],
  });
  expect(team.results()[3]).toMatchObject({
    status: "blocked",
    tasks: [{ status: "blocked", error: "No access" }, {}],
  });
  expect(team.worked()).toEqual(["b"]);
});

test("a second runBoard runs only the new tasks, which can build on the old", async () => {
  const team = await runTeam({ lead: [[add("a"), runBoard], [add("b", { deps: ["a"] }), runBoard], [runBoard]] });
  expect(team.worked()).toEqual(["a", "b"]);
  expect(team.requestFor("b").lastText).toContain("did a");
  expect(team.results().at(-1)).toMatchObject({ status: "drained", tasks: [{ id: "a" }, { id: "b" }] });
});

test("runBoard on a turn that has filed nothing says so, and opens no board", async () => {
  const team = await runTeam({ lead: [[runBoard]] });
  expect(team.results()).toEqual([{ status: "drained", tasks: [], hint: expect.stringContaining("no tasks") }]);
  expect(team.end.boards).toEqual([]);
});

test("a task's changes reach the client, while the coordinator's history has only its own calls", async () => {
  const team = await runTeam({ lead: [[add("a"), runBoard]] });
  const changes = (await team.events()).flatMap((event) => (event.type === "task-change" ? event.status : []));
  expect(changes).toEqual(["pending", "in_progress", "completed"]);
  expect(team.lastLead().messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "tool"]);
  expect(
    team
      .lastLead()
      .messages.map(({ text }) => text)
      .join(),
  ).not.toContain("in_progress");
});

test("a board is private to its turn, but readOutput reaches the earlier ones", async () => {
  const team = await runTeam({
    lead: [[add("a"), runBoard], "One.", [call("listTasks"), call("readOutput", { taskId: "a" })]],
  });
  await team.say("What did it say?");
  expect(team.results().slice(2)).toMatchObject([{ tasks: [] }, { output: "did a" }]);
});

test("a model that forgets runBoard is reminded, out of the user's sight", async () => {
  const team = await runTeam({ lead: [[add("a")], "Filed.", [runBoard]] });
  expect(team.leadRequests()[2]?.lastText).toMatch(/^\[Reminder\].*\(a\).*runBoard/);
  expect(team.end).toMatchObject({
    outcome: "finished",
    messages: [{ text: "Go" }, { text: "Filed." }, { text: "Done." }],
  });
});

test("it is reminded only once, and then the run is incomplete", async () => {
  const team = await runTeam({ lead: [[add("a")]] });
  expect(team.leadRequests()).toHaveLength(3);
  expect(team.end).toMatchObject({ status: "idle", outcome: "incomplete" });
});

test.for([
  { how: "a notice", reply: "Still going.", last: /^\[Notice.*"output":"did a"/s },
  { how: "another runBoard", reply: { text: "Still going.", calls: [runBoard] }, last: /^\{"status":"drained"/ },
])(
  "a message during a drain is answered at once and restarts nothing, and the result comes once, by $how",
  async ({ reply, last }) => {
    const slow = gate();
    const team = await startTeam({ agent: () => slow.passed, lead: [[add("a"), add("b"), add("c"), runBoard], reply] });
    await team.send();
    await team.reached("a", "b", "c");
    await team.send("How is it going?");
    const during = await team.until((snapshot) => lastWords(snapshot) === "Still going.");
    expect(during.status).toBe("working");
    expect(team.results()[3].status).toBe("running");
    expect(team.lastLead().lastText).toBe("How is it going?");
    slow.open();
    const end = await team.settled();
    expect(statuses(end)).toEqual({ a: "completed", b: "completed", c: "completed" });
    expect(team.worked()).toHaveLength(3);
    expect(team.leadRequests()).toHaveLength(3);
    expect(team.lastLead().lastText).toMatch(last);
  },
);

test("a task added in answer to such a message joins the running drain", async () => {
  const slow = gate();
  const team = await startTeam({ agent: () => slow.passed, lead: [[add("a"), runBoard], [add("b")], "Added."] });
  await team.send();
  await team.reached("a");
  await team.send("Also b");
  await team.reached("a", "b");
  slow.open();
  expect((await team.settled()).boards).toMatchObject([{ tasks: [{ status: "completed" }, { status: "completed" }] }]);
});

test("a long talk during a drain does not count as a model that will not stop", async () => {
  const slow = gate();
  const replies = Array.from({ length: 41 }, (_, n) => `Reply ${n}`);
  const team = await startTeam({ agent: () => slow.passed, lead: [[add("a"), runBoard], ...replies] });
  await team.send();
  await team.reached("a");
  for (const reply of replies) {
    await team.send("And now?");
    expect(lastWords(await team.until((snapshot) => lastWords(snapshot) !== "And now?"))).toBe(reply);
  }
  slow.open();
  expect(lastWords(await team.settled())).toBe("Done.");
});

test("runBoard after filing only for delegates says that those tasks need not be filed again", async () => {
  const team = await startTeam({
    worker: "skills: [team]\ndelegates: [coder]",
    files: { "workforce/org/workers/coder/WORKER.md": "---\ndescription: Codes.\n---" },
    lead: [[add("a", { assignee: "coder" }), runBoard]],
  });
  await team.say("Go");
  expect(team.results()[1].hint).toContain("start by themselves");
});
