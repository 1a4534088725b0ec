import { expect, test } from "vitest";
import type { ModelReply, ModelRequest, ModelScript } from "../support/model-server.ts";
import {
  add,
  call,
  failing,
  lastWords,
  runBoard,
  runTeam,
  startTeam,
  TOO_LONG,
  taskIn,
  tasksIn,
} from "../support/scripts.ts";

const skill = "agents: { clerk: { prompt: A., tools: [listFiles] } }";
const lead = [[add("a", { assignee: "clerk" }), add("b", { deps: ["a"] }), runBoard]];

test.for<{ cause: string; reply: ModelReply; error: RegExp; output: unknown }>([
  {
    cause: "its step cap",
    reply: { text: "More.", calls: [call("listFiles")] },
    error: /^step_cap_reached/,
    output: expect.stringContaining("More."),
  },
  { cause: "the output limit", reply: { text: "Half", finish: "length" }, error: /^length_cutoff/, output: "Half" },
  { cause: "a refusal", reply: { text: "No", finish: "content_filter" }, error: /^model_refused/, output: "No" },
  { cause: "an empty reply", reply: { text: " " }, error: /^empty_reply/, output: undefined },
  { cause: "a stream that never finishes", reply: { text: "Half", finish: null }, error: /./, output: "Half" },
])(
  "a task that ends by $cause fails with the reason and its partial work, and starts nothing",
  async ({ reply, error, output }) => {
    const team = await runTeam({ skill, lead, agent: () => reply });
    expect(tasksIn(team.end)).toMatchObject([
      { status: "errored", error: expect.stringMatching(error), output },
      { status: "pending" },
    ]);
    expect(team.results()[2].status).toBe("blocked");
  },
);

test.for<{ fault: string; reply: ModelReply; idleSeconds?: number }>([
  { fault: "a server error", reply: { error: { status: 503 } } },
  { fault: "a stream that breaks off", reply: { text: "Ha", cut: true } },
  { fault: "one token and then silence", reply: { text: "Ha", stall: true }, idleSeconds: 0.5 },
])("$fault is retried within the step, at no cost in attempts", async ({ reply, idleSeconds }) => {
  const faults = [reply];
  const team = await startTeam({ skill, lead, agent: () => faults.shift() });
  team.settings.update({ idleSeconds });
  expect(taskIn(await team.say("Go"), "a")).toMatchObject({ status: "completed", output: "did a", attempts: 1 });
});

test("a report, a tool call and then 'see above' still gives dependents the report", async () => {
  const replies = [{ text: "The report.", calls: [call("listFiles")] }, { text: "See above." }];
  const team = await runTeam({ skill, lead, agent: () => replies.shift() });
  expect(team.requestFor("b").lastText).toContain("The report.");
});

test.for<{ cause: string; reply: ModelReply }>([
  { cause: "empty_reply", reply: {} },
  { cause: "length_cutoff", reply: { text: "Half", calls: [add("a")], finish: "length" } },
])(
  "a coordinator's $cause fails the run in plain sight, runs no call, and the next message works",
  async ({ cause, reply }) => {
    const team = await runTeam({ lead: [reply] });
    expect(team.end).toMatchObject({ outcome: "failed", boards: [] });
    expect(lastWords(team.end)).toContain(cause);
    expect(lastWords(await team.say("Again"))).toBe("Done.");
  },
);

test("fourteen outputs of 40 KB reach a model as marked excerpts, whole on request, and the next turn works", async () => {
  const ids = Array.from({ length: 14 }, (_, n) => `n${n}`);
  const long = `${"a ".repeat(10_000)}NEEDLE${" z".repeat(10_000)}`;
  const read = [call("readOutput", { taskId: "n3" })];
  const picky: ModelScript = ({ size }) => (size > 100_000 ? TOO_LONG : { text: "Done." });
  const team = await runTeam({
    lead: [[...ids.map((id) => add(id)), add("merge", { deps: ids }), runBoard], read, picky, picky, picky, picky],
    agent: (goal, { messages }) =>
      goal !== "merge" ? { text: long } : messages.length === 1 ? { calls: read } : undefined,
  });
  for (const { messages, lastText } of [team.requestFor("merge"), team.leadRequests()[2] as ModelRequest]) {
    expect(
      messages
        .map(({ text }) => text)
        .join()
        .match(/\[excerpt:/g),
    ).toHaveLength(14);
    expect(JSON.parse(lastText).output).toBe(long);
  }
  expect(taskIn(team.end, "n3")?.output).toBe(long);
  expect(lastWords(await team.say("Thanks"))).toBe("Done.");
  expect(team.leadRequests()[1]?.size).toBeLessThan(100_000);
});

test("readOutput gives a long output page by page", async () => {
  const long = "0123456789".repeat(7000);
  const team = await runTeam({
    agent: () => ({ text: long }),
    lead: [
      [add("a"), runBoard],
      [call("readOutput", { taskId: "a" })],
      ({ lastText }) => ({ calls: [call("readOutput", { taskId: "a", offset: JSON.parse(lastText).nextOffset })] }),
    ],
  });
  const [first, second] = team.results().slice(2);
  expect(first.output + second.output).toBe(long);
  expect(second.nextOffset).toBeUndefined();
});

test.for([
  { assignee: "writer", outcome: "incomplete" },
  { assignee: "researcher", outcome: "finished" },
])("a researcher's failure and then a $assignee's success leave the run $outcome", async ({ assignee, outcome }) => {
  const lead = [
    [add("bad", { assignee: "researcher" }), add("early", { assignee: "researcher" }), runBoard],
    [add("later", { assignee }), runBoard],
  ];
  expect((await runTeam({ lead, agent: failing })).end.outcome).toBe(outcome);
});
