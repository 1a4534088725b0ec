import { expect, test } from "vitest";
import { deltaChunk } from "../support/model-server/reply.ts";
import {
  add,
  call,
  gate,
  lastWords,
  resultsIn,
  runBoard,
  startTeam,
  statuses,
  taskIn,
  wordTool,
} from "../support/scripts.ts";

test("a drain that is cut off finishes unattended with its board, and no finished task runs again", async () => {
  const slow = gate();
  const plan = [add("a"), add("b"), add("c", { deps: ["a", "b"] }), add("d", { deps: ["a", "b"] }), runBoard];
  const team = await startTeam({ lead: [plan], agent: (goal) => (goal > "b" ? slow.passed : undefined) });
  await team.send();
  await team.reached("a", "b", "c", "d");
  await team.engine.restart();
  slow.open();
  await expect.poll(() => team.leadRequests()).toHaveLength(2);
  expect(team.worked().sort()).toEqual(["a", "b", "c", "c", "d", "d"]);
  expect(team.results().at(-1)).toMatchObject({ status: "drained", tasks: [{}, {}, { output: "did c" }, {}] });
  expect(taskIn(await team.settled(), "c")?.attempts).toBe(1);
});

test("a cut-off call runs again if its tool is read-only, and otherwise its outcome is unknown", async () => {
  const slow = gate();
  const [read, write] = [wordTool(() => slow.passed, { readOnly: true }), wordTool(() => slow.passed)];
  const tasks = ["read", "write"].map((name) => add(name, { assignee: name, input: { word: "task" } }));
  const team = await startTeam({
    skill: "agents: { clerk: { prompt: A., tools: [read, write] } }",
    config: { tools: { read: read.tool, write: write.tool } },
    lead: [[...tasks, add("clerk", { assignee: "clerk" }), runBoard]],
    agent: (_, { messages }) =>
      messages.length === 1 ? { calls: ["read", "write"].map((name) => call(name, { word: "call" })) } : undefined,
  });
  await team.send();
  await expect.poll(() => read.words.length + write.words.length).toBe(4);
  await team.engine.restart();
  slow.open();
  const end = await team.settled();
  expect([read.words.length, write.words.length]).toEqual([4, 2]);
  expect(statuses(end)).toEqual({ read: "completed", write: "errored", clerk: "completed" });
  expect(taskIn(end, "write")?.error).toMatch(/^outcome_unknown/);
  expect(resultsIn(team.requestFor("clerk"))).toEqual(["null", expect.stringMatching(/^outcome_unknown/)]);
});

test("a drain's notice is heard once and answered once, however often the reply is cut off", async () => {
  const slow = gate();
  const cutOff = { text: "Half a", stall: true };
  const team = await startTeam({
    agent: () => slow.passed,
    lead: [[add("a"), runBoard], "Soon.", cutOff, cutOff, cutOff],
  });
  await team.send();
  await team.reached("a");
  await team.send("When?");
  await team.until((snapshot) => lastWords(snapshot) === "Soon.");
  slow.open();
  for (const calls of [3, 4, 5]) {
    await expect.poll(() => team.leadRequests()).toHaveLength(calls);
    await team.engine.restart();
  }
  const { messages } = await team.settled();
  expect(messages.map(({ text }) => text)).toEqual([
    "Go",
    "When?",
    "Soon.",
    "The board settled: 1 completed.",
    "Done.",
  ]);
  expect(team.lastLead().raw.match(/\[Notice/g)).toHaveLength(1);
});

test("a provider's signature on a tool call goes back to it, after a restart too", async () => {
  const slow = gate();
  const extra_content = { google: { thought_signature: "c2lnbmVk" } };
  const signed = [add("a"), runBoard].map(({ name, input }, index) => ({
    index,
    id: `c${index}`,
    type: "function",
    extra_content,
    function: { name, arguments: JSON.stringify(input) },
  }));
  const team = await startTeam({
    agent: () => slow.passed,
    lead: [{ chunks: [deltaChunk({ tool_calls: signed }, "tool_calls")] }],
  });
  await team.send();
  await team.reached("a");
  await team.engine.restart();
  slow.open();
  await team.settled();
  expect(team.lastLead().messages[1]?.tool_calls).toMatchObject([{ extra_content }, { extra_content }]);
});
