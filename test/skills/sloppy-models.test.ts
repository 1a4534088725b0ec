import { expect, test } from "vitest";
import { deltaChunk } from "../support/model-server/reply.ts";
import { add, call, lastWords, runBoard, runTeam, statuses, taskIn, tasksIn, wordTool } from "../support/scripts.ts";

test("a name in the wrong case, or with stray spaces, quotes or brackets, finds its agent", async () => {
  const names = [" Researcher ", '"researcher"', "[RESEARCHER]", "@researcher"];
  const team = await runTeam({ lead: [[...names.map((assignee, n) => add(`n${n}`, { assignee })), runBoard]] });
  expect(tasksIn(team.end).map(({ assignee }) => assignee)).toEqual(names.map(() => "researcher"));
});

test("values sent as strings, and null or blank for an optional field, mean what was meant", async () => {
  const echo = wordTool();
  const nulls = { id: null, assignee: null, deps: null, input: null, priority: null, metadata: null, title: null };
  const team = await runTeam({
    config: { tools: { echo: echo.tool } },
    lead: [
      [
        add("nulls", nulls),
        add("blanks", { assignee: "", deps: "", input: "", title: "" }),
        add("strings", { deps: '["t_1"]', priority: "2", assignee: "echo", input: '{"word":"hi"}' }),
        add("single", { deps: "t_1" }),
        call("updateTask", { taskId: "single", patch: { assignee: "", priority: 1, addLabel: null } }),
        call("runBoard", ""),
      ],
    ],
  });
  expect(tasksIn(team.end)).toMatchObject([
    { id: "t_1", status: "completed" },
    { assignee: undefined },
    { deps: ["t_1"], priority: 2, output: { word: "hi" } },
    { deps: ["t_1"], priority: 1 },
  ]);
  for (const goal of ["nulls", "blanks"]) expect(team.requestFor(goal).lastText).not.toContain("<input>");
});

test("broken JSON or a misnamed field is refused by name, so no edge or assignee is dropped", async () => {
  const slips = [{ deps: '["a"' }, { dependsOn: ["a"] }, { depends_on: "a" }, { agent: "writer" }];
  const team = await runTeam({
    lead: [[add("a"), ...slips.map((slip) => add("b", slip)), call("addTask", '{"goal": "b'), runBoard]],
  });
  const errors = team
    .results()
    .slice(1, -1)
    .map((result) => result.error ?? result);
  const named = [...slips.flatMap(Object.keys), "the arguments are not valid JSON"];
  expect(errors).toEqual(named.map((name) => expect.stringContaining(`invalid_input: ${name}`)));
  expect(statuses(team.end)).toEqual({ a: "completed" });
});

test.for([
  { oddity: "all at index 0", head: (n: number) => ({ index: 0, id: `c${n}` }) },
  { oddity: "without ids", head: (index: number) => ({ index }) },
  { oddity: "all with one id", head: (index: number) => ({ index, id: "same" }) },
])("parallel calls streamed $oddity each happen once", async ({ head }) => {
  const chunks = [call("addTask", { goal: "a" }), call("addTask", { goal: "b" }), runBoard].map(({ name, input }, n) =>
    deltaChunk({
      tool_calls: [{ ...head(n), type: "function", function: { name, arguments: JSON.stringify(input) } }],
    }),
  );
  const team = await runTeam({ lead: [{ chunks: [...chunks, deltaChunk({}, "tool_calls")] }] });
  expect(team.worked().sort()).toEqual(["a", "b"]);
  expect(lastWords(team.end)).toBe("Done.");
});

test("a tool that throws gives the model its message, and the turn goes on", async () => {
  const { tool } = wordTool(() => Promise.reject(new Error("Out of ink")));
  const team = await runTeam({
    config: { tools: { tool } },
    lead: [[call("tool", { word: "x" }), add("a"), runBoard]],
  });
  expect(team.results()[0]).toBe("Out of ink");
  expect(taskIn(team.end, "a")?.status).toBe("completed");
});

test("a loose name that could mean two agents is refused, and an exact one is not", async () => {
  const team = await runTeam({
    skill: "agents: { lead: { prompt: A. }, Lead: { prompt: B. } }",
    lead: [[add("a", { assignee: "LEAD" }), add("b", { assignee: "Lead" })]],
  });
  expect(tasksIn(team.end)).toMatchObject([{ id: "b", assignee: "Lead" }]);
});
