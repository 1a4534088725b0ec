import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectedSamples, folderWith, known, markdown, sample, told } from "../../test/support/definition-files.ts";
import { readSkill } from "./read-skill.ts";

const read = (head, folder) => readSkill({ name: "notes", source: markdown(`description: A\n${head}`), folder }, known);
const agent = (spec, folder) => read(`agents:\n  sorter:\n${spec.replace(/^/gm, "    ")}`, folder);

const CONVEYS = {
  "description taken from the first paragraph": /taken from the first paragraph/,
  "the frontmatter is never closed": /never closed/,
  "points to agents:": /workers:.*agents:/,
  "names sorter and both fields": /sorter.*prompt and agent-ref/,
};

test.each(Object.entries(expectedSamples).filter(([path]) => path.endsWith("SKILL.md")))("reads %s", (path, want) => {
  const { definition, report } = readSkill({ name: "notes", source: sample(path) }, known);
  expect(told(report.errors)).toMatch(CONVEYS[want.error] ?? /^$/);
  expect(told(report.warnings)).toMatch(CONVEYS[want.warning] ?? want.warning ?? /^$/);
  expect(definition?.description).toBe(want.description);
  expect(definition?.argumentHint).toBe(want.argumentHint);
  expect(definition?.allowedTools).toEqual(want.tools);
  expect(definition?.agents ?? []).toEqual([]);
  if (want.body) expect(definition.body).toMatch(/^Sort.*---.*\$5 an hour. Notes: \$ARGUMENTS$/s);
});

describe("allowed-tools", () => {
  test.each([
    ["only another product's tools gives none, not the whole catalog", "Read, Bash(git:*)", []],
    ["an empty list gives none", "[]", []],
    ["a star gives the whole catalog", "*", undefined],
    ["an unknown key stays, for an MCP server that is starting", "[wiki__find, fetch]", ["wiki__find", "fetch"]],
    ["Claude Code's name for an MCP tool finds ours", "mcp__wiki__find", ["wiki__find"]],
    ["a name within another tool's brackets is not granted", "[Bash(a, fetch, b), search]", ["search"]],
    ["an item with a colon does not break the list", "\n  - Bash(npm run: *)\n  - fetch", ["fetch"]],
  ])("%s", (_, value, tools) => {
    const { definition } = read(`allowed-tools: ${value}`);
    expect(definition.allowedTools).toEqual(tools);
  });
});

describe("agents", () => {
  test("an inline agent has no tools, is a sub, and is described by its prompt's first sentence", () => {
    expect(agent("prompt: You sort: by date. Then $ARGUMENTS").definition.agents).toEqual([
      {
        name: "sorter",
        description: "You sort: by date.",
        prompt: "You sort: by date. Then $ARGUMENTS",
        tools: [],
        visibility: { client: true, history: false },
      },
    ]);
  });

  test("an inline agent is tuned on its own entry", () => {
    const spec =
      "prompt: A\ntools: taskTools fetch\nmodel: haiku\nvisibility: { client: no }\ncontext-supply: conversation";
    expect(agent(spec).definition.agents[0]).toMatchObject({
      tools: ["taskTools", "fetch"],
      model: "haiku",
      visibility: { client: false, history: false },
      contextSupply: "conversation",
    });
  });

  test("a prompt file's frontmatter tunes the agent, and the skill's entry wins", () => {
    const folder = folderWith({ "team/a.md": markdown("tools: [fetch]\nmodel: opus", "You sort.") });
    const [sorter] = agent("prompt-ref: ./team/a.md\nmodel: haiku", folder).definition.agents;
    expect(sorter).toMatchObject({ prompt: "You sort.", tools: ["fetch"], model: "haiku" });
  });

  test.each(["../secret.md", "..\\secret.md", "/secret.md", "link.md"])("the prompt file %s is refused", (path) => {
    const dir = folderWith({ "secret.md": "Secret", "notes/SKILL.md": "" });
    symlinkSync(join(dir, "secret.md"), join(dir, "notes/link.md"));
    expect(told(agent(`prompt-ref: ${path}`, join(dir, "notes")).report.errors)).toMatch(/^5: .*outside the skill's/);
  });

  test("agent-overrides replace a registered agent's settings, one by one", () => {
    const [sorter] = agent("agent-ref: critic\nagent-overrides: { tools: [calculate], visibility: primary }").definition
      .agents;
    expect(sorter).toMatchObject({ tools: ["calculate"], model: "opus", visibility: { client: true, history: true } });
    expect(sorter.prompt).toBe(known.agents.critic.prompt);
  });

  test("agents can share settings through a YAML merge", () => {
    const { definition } = read(
      "agents:\n  a: &base\n    prompt: One\n    model: opus\n  b:\n    <<: *base\n    prompt: Two",
    );
    expect(definition.agents[1]).toMatchObject({ prompt: "Two", model: "opus" });
  });

  test.each([
    ["agent-ref: critik", /^5: .*nothing registers.*Did you mean critic/],
    ["agent-ref: constructor", /nothing registers/],
    ["agent-ref: critic\nmodel: haiku", /^6: .*agent-overrides/],
    ["prompt: A\nagent-overrides: { model: haiku }", /^6: .*no agent-ref/],
    ["model: haiku", /^4: .*has no prompt/],
    ["prompt-ref: gone.md", /^5: .*no file "gone.md"/],
    ["block-ref: old", /^5: .*agent-ref/],
    ["prompt: A\nvisibility: primry", /^6: .*Did you mean primary/],
  ])("%j is an error at its line", (spec, error) => {
    expect(told(agent(spec).report.errors)).toMatch(error);
  });
});

test.each([
  "context: pattern",
  "pattern: task-board",
  "pattern-config: {}",
  "initial-tasks:",
  "workers: {}",
  "block-ref: a",
])("%s is an error that points to agents:", (key) => expect(told(read(key).report.errors)).toMatch(/^3: .*agents:/));

test.each([
  ["hooks: { Stop: [] }", /^3: hooks are never run/],
  ["alowed-tools: fetch", /^3: .*Did you mean allowed-tools/],
  ["tools: fetch", /^3: .*Rename it allowed-tools/],
  ["agents:\n  plan: other:planner", /^3: .*no team/],
  ["agents:\n  - name: a\n    prompt: b", /^3: .*only a map/],
  ["keywords:\n  primary: [a]", /^3: .*no effect/],
  ["---\n\nHello!`a`\nDate: !`date`\n", /^6: Inline shell/],
])("%j loads with a warning", (head, warning) => {
  const { definition, report } = read(head);
  expect(definition.agents).toEqual([]);
  expect(told(report.warnings)).toMatch(warning);
});
