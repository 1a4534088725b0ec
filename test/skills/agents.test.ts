import { expect, test } from "vitest";
import {
  add,
  call,
  resultsIn,
  runBoard,
  runTeam,
  skillFile,
  startTeam,
  statuses,
  taskIn,
  tasksIn,
  wordTool,
} from "../support/scripts.ts";

const one = (assignee: string, id = assignee) => add(id, { assignee });

test("an agent is played from its prompt, its prompt file or the registry, with the arguments filled in", async () => {
  const team = await runTeam(
    {
      worker: "",
      skill: `agents:
  inline: { prompt: "You study $ARGUMENTS." }
  filed: { prompt-ref: people/filed.md }
  shared: { agent-ref: critic }`,
      files: { "skills/team/people/filed.md": "---\nmodel: openai/from-file\n---\nYou edit $ARGUMENTS." },
      config: { agents: { critic: { prompt: "You find faults." } } },
      lead: [[one("inline"), one("filed"), one("shared"), runBoard]],
    },
    "/team bees for $5 and $&",
  );
  expect(team.requestFor("inline").system).toMatch(/^You study bees for \$5 and \$&\./);
  expect(team.requestFor("filed")).toMatchObject({
    model: "from-file",
    system: expect.stringMatching(/^You edit bees/),
  });
  expect(team.requestFor("shared").system).toMatch(/^You find faults\./);
});

test("an override replaces a registered agent's tools, model and visibility whole", async () => {
  const team = await runTeam({
    skill: `agents:
  plain: { agent-ref: critic }
  tuned: { agent-ref: critic, agent-overrides: { tools: [listFiles], model: openai/tuned, visibility: sub } }`,
    config: {
      agents: { critic: { prompt: "Judge.", tools: ["calculate"], model: "openai/own", visibility: "primary" } },
    },
    lead: [[one("plain"), one("tuned"), runBoard]],
  });
  expect(team.requestFor("plain")).toMatchObject({ tools: ["calculate"], model: "own" });
  expect(team.requestFor("tuned")).toMatchObject({ tools: ["listFiles"], model: "tuned" });
  expect(team.end.messages.map(({ author }) => author)).toEqual(["user", "plain", "coordinator"]);
});

test("an agent's model is its own, else workerModelId, else the default, and inherit means the coordinator's", async () => {
  const options = {
    worker: "skills: [team]\nmodel: openai/lead",
    skill:
      "agents: { own: { prompt: A., model: openai/own }, none: { prompt: B. }, heir: { prompt: C., model: inherit } }",
    env: { MUSTER_MODEL: "openai/usual" },
    lead: [[one("own"), one("none"), one("heir"), add("floor"), runBoard]],
  };
  const modelsWith = async (config: object) => {
    const team = await runTeam({ ...options, config });
    return ["own", "none", "heir", "floor"].map((goal) => team.requestFor(goal).model);
  };
  expect(await modelsWith({ workerModelId: "openai/cheap" })).toEqual(["own", "cheap", "lead", "cheap"]);
  expect(await modelsWith({})).toEqual(["own", "usual", "lead", "usual"]);
});

test("an agent can call the tools that it lists and no others, and has none by default", async () => {
  const echo = wordTool();
  const team = await runTeam({
    skill: "agents: { sums: { prompt: A., tools: [calculate] }, bare: { prompt: B. } }",
    config: { tools: { echo: echo.tool } },
    lead: [[one("sums"), one("bare"), runBoard]],
    agent: (goal, { messages }) =>
      goal === "sums" && messages.length === 1
        ? { calls: [call("calculate", { expression: "6*7" }), call("echo", { word: "x" })] }
        : undefined,
  });
  expect(team.requestFor("bare").tools).toEqual([]);
  const [sum, refusal] = resultsIn(team.requestFor("sums"));
  expect(JSON.stringify(sum)).toContain("42");
  expect(refusal).toMatch(/^unknown_tool: .*calculate/);
  expect(echo.words).toEqual([]);
});

test("visibility decides whether the user sees an agent's words and whether they join the coordinator's history", async () => {
  const team = await runTeam({
    skill: `agents:
  sub: { prompt: A. }
  primary: { prompt: B., visibility: primary }
  unseen: { prompt: C., visibility: { client: false, history: true } }`,
    lead: [[one("sub"), one("primary"), one("unseen"), runBoard]],
  });
  const heard = team.lastLead().messages.flatMap(({ role, text }) => (role === "user" ? text : []));
  expect(
    heard
      .join()
      .match(/did \w+/g)
      ?.sort(),
  ).toEqual(["did primary", "did unseen"]);
  expect(team.end.messages.map(({ text }) => text)).toEqual(["Go", "did primary", "Done."]);
  const shown = async (id: string) =>
    (await team.engine.session(taskIn(team.end, id)?.sessionId ?? "").snapshot()).messages.map(({ text }) => text);
  expect(await shown("sub")).toEqual(["sub", "did sub"]);
  expect(await shown("unseen")).toEqual([]);
});

test("only an agent with context-supply is shown the chat, newest first to a budget", async () => {
  const team = await startTeam({
    skill: "agents: { insider: { prompt: A., context-supply: conversation }, stranger: { prompt: B. } }",
    lead: ["One.", "Two.", [one("insider"), one("stranger"), runBoard]],
  });
  for (const message of ["The oldest line", "filler ".repeat(6000), "My name is Ada"]) await team.say(message);
  const { lastText } = team.requestFor("insider");
  expect(lastText).toContain("coordinator: Two.\n\nuser: My name is Ada\n</conversation>");
  expect(lastText).not.toContain("The oldest line");
  expect(lastText.length).toBeLessThan(34_000);
  expect(team.requestFor("stranger").raw).not.toContain("Ada");
});

test("an agent is told its task's id, goal and input, and each dependency's output under its id and goal", async () => {
  const more = { goal: "Merge them", deps: ["a", "b"], input: { tone: "dry" } };
  const team = await runTeam({ lead: [[add("a"), add("b"), add("other"), add("c", more), runBoard]] });
  expect(team.requestFor("Merge them").lastText).toBe(`Your task (c):
Merge them

<input>
{"tone":"dry"}
</input>

The results of the tasks that yours depends on:
<result task="a">
Goal: a
Output:
did a
</result>
<result task="b">
Goal: b
Output:
did b
</result>`);
});

const SCOUT = "agents: { scout: { prompt: A., tools: [taskTools] }, analyst: { prompt: B. } }";

test("an agent with taskTools adds tasks mid-drain, and the same runBoard runs them", async () => {
  const finds = ["x", "y"].map((id) => add(id, { assignee: "analyst", deps: ["scout"] }));
  const team = await runTeam({
    skill: SCOUT,
    lead: [[one("scout"), runBoard]],
    agent: (goal, { messages }) =>
      goal === "scout" && messages.length === 1 ? { calls: [...finds, one("nobody")] } : undefined,
  });
  expect(team.results()[1]).toMatchObject({ status: "drained", tasks: [{}, { output: "did x" }, { output: "did y" }] });
  expect(team.requestFor("x").lastText).toContain("did scout");
  expect(team.requestFor("scout").tools).toHaveLength(8);
  expect(resultsIn(team.requestFor("scout"))[2].error).toMatch(/^unknown_assignee/);
});

test("an agent can settle only its own task, but can label and reprioritise any", async () => {
  const taskId = "next";
  const meddling = [
    ...["completeTask", "failTask", "blockTask", "cancelTask"].map((name) =>
      call(name, { taskId, output: 1, error: "x" }),
    ),
    call("updateTask", { taskId, patch: { addLabel: "urgent", priority: 3 } }),
  ];
  const team = await runTeam({
    skill: SCOUT,
    lead: [[one("scout"), add("next", { deps: ["scout"] }), one("scout", "quitter"), runBoard]],
    agent: (goal, { messages }) => {
      if (goal === "quitter") return { calls: [call("failTask", { taskId: goal, error: "No data" })] };
      if (goal !== "scout") return undefined;
      return { calls: messages.length === 1 ? meddling : [call("completeTask", { taskId: goal, output: { n: 2 } })] };
    },
  });
  const declined = { ok: false, taskId, error: expect.stringMatching(/^task_write_declined: .*"scout", not "next"/) };
  expect(resultsIn(team.requestFor("scout"))).toEqual([declined, declined, declined, declined, { ok: true }]);
  expect(tasksIn(team.end)).toMatchObject([
    { status: "completed", output: { n: 2 } },
    { status: "completed", labels: ["urgent"], priority: 3 },
    { status: "errored", error: "No data" },
  ]);
});

test("an agent that meets the enqueue cap is not sent to runBoard, which it lacks", async () => {
  const team = await runTeam({
    skill: SCOUT,
    config: { limits: { maxEnqueuedTasks: 1 } },
    lead: [[one("scout"), runBoard]],
    agent: (goal, { messages }) =>
      goal === "scout" && messages.length === 1 ? { calls: [add("x"), add("y")] } : undefined,
  });
  const refusal = resultsIn(team.requestFor("scout"))[1];
  expect(refusal.error).toBe("enqueued_task_cap_exceeded");
  expect(refusal.hint).not.toContain("runBoard");
});

test("a task with no assignee goes to a default worker with no persona and no tools", async () => {
  const team = await runTeam({ lead: [[add("any"), one("writer"), runBoard]] });
  expect(team.requestFor("any")).toMatchObject({
    tools: [],
    system: expect.not.stringMatching(/You (write|research)/),
  });
  expect(team.requestFor("writer").system).toMatch(/^You write\./);
  expect(statuses(team.end)).toEqual({ any: "completed", writer: "completed" });
});

test("a board with no agents takes any assignee, and the default worker does it all", async () => {
  const team = await runTeam({
    skill: "",
    worker: "skills: { active: [team], delegation: true }",
    lead: [[add("any"), one("whoever"), runBoard]],
  });
  expect(statuses(team.end)).toEqual({ any: "completed", whoever: "completed" });
  expect(team.requestFor("whoever").system).toBe(team.requestFor("any").system);
});

test("a task reassigned to an agent of a skill that was loaded later reaches that agent", async () => {
  const team = await runTeam({
    files: { "skills/legal/SKILL.md": skillFile("agents: { lawyer: { prompt: You know the law. } }") },
    lead: [
      [add("a"), call("loadSkill", { name: "legal" })],
      [call("assignTask", { taskId: "a", assignee: "lawyer" }), runBoard],
    ],
  });
  expect(team.requestFor("a").system).toMatch(/^You know the law\./);
});

test("agents that each file five more are all held by the one cap of their board", async () => {
  const pieces = (goal: string) => [1, 2, 3, 4, 5].map((n) => one("scout", `${goal}.${n}`));
  const team = await runTeam({
    skill: SCOUT,
    config: { limits: { maxTotalTasks: 8 } },
    lead: [[one("scout"), runBoard]],
    agent: (goal, { messages }) => (messages.length === 1 ? { calls: pieces(goal) } : undefined),
  });
  expect(tasksIn(team.end)).toMatchObject(Array(8).fill({ status: "completed" }));
});

test("a roster line that is cut from an agent's prompt shows no placeholder", async () => {
  const team = await runTeam({ skill: "agents:\n  scout:\n    prompt: You look into $ARGUMENTS." });
  expect(team.lastLead().system).toContain("- scout: You look into the request");
});
