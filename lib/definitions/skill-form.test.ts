import fc from "fast-check";
import { expect, test } from "vitest";
import { expectedSamples, markdown, sample } from "../../test/support/definition-files.ts";
import { awkwardText, orNull, someOf } from "../../test/support/form-text.ts";
import { applySkillForm, skillFormOf } from "./skill-form.ts";
import { AGENT_SOURCES, skillFormSchema } from "./skill-form-schema.ts";

const SORTER = "  # the quick one\n  sorter:\n    prompt: Sort: by date\n    x-note: keep\n";
const CRITIC = "  critic:\n    agent-ref: critic\n";
const teamOf = (agents) => markdown(`description: A\nagents:\n${agents}license: MIT`);
const TEAM = teamOf(SORTER + CRITIC);

function withAgents(change) {
  const form = skillFormOf(TEAM);
  return applySkillForm(TEAM, skillFormSchema.parse({ ...form, agents: change(...form.agents) }));
}

test("an agent's prompt is edited in place", () => {
  expect(withAgents((sorter, critic) => [{ ...sorter, value: "One\nTwo" }, critic])).toBe(
    TEAM.replace("Sort: by date", "|-\n      One\n      Two"),
  );
});

test("a registered agent is tuned under agent-overrides", () => {
  expect(withAgents((sorter, critic) => [sorter, { ...critic, tools: [] }])).toBe(
    teamOf(`${SORTER}${CRITIC}    agent-overrides:\n      tools: []\n`),
  );
});

test("an agent that is renamed or moved keeps its comments and unknown keys", () => {
  expect(withAgents((sorter, critic) => [{ ...sorter, name: "filer" }, critic])).toBe(TEAM.replace("sorter", "filer"));
  expect(withAgents((sorter, critic) => [critic, sorter])).toBe(teamOf(CRITIC + SORTER));
});

test("removing the last agent removes the team", () => {
  expect(skillFormOf(withAgents(() => [])).agents).toEqual([]);
  expect(withAgents(() => [])).not.toContain("agents");
});

test("a file whose frontmatter cannot be read has no form", () => {
  expect(() => skillFormOf(sample("unclosed/SKILL.md"))).toThrow(/^invalid_definition: .*never closed/);
});

test("an unchanged form changes nothing, and any form reads back as it was applied", () => {
  const loading = Object.keys(expectedSamples).filter((path) => !expectedSamples[path].error);
  const flow = markdown("description: A\nagents: { sorter: { prompt: B }, critic: { prompt: C } }");
  const sources = fc.oneof(fc.constantFrom(TEAM, flow, ""), fc.constantFrom(...loading.map(sample)));
  const tools = orNull(someOf("fetch", "taskTools"));
  const switches = fc.record({ client: fc.boolean(), history: fc.boolean() });
  const agent = fc.record({
    name: fc.constantFrom("sorter", "critic", "Sorter", "prompt", "a b"),
    description: awkwardText,
    source: fc.constantFrom(...AGENT_SOURCES),
    value: awkwardText,
    tools,
    model: fc.constantFrom("", "opus"),
    visibility: orNull(fc.oneof(fc.constantFrom("sub", "primary"), switches)),
    seesConversation: fc.boolean(),
  });
  const changes = fc.record(
    {
      description: awkwardText,
      body: awkwardText,
      argumentHint: awkwardText,
      keywords: someOf("two words", "c++", "a: b", "#tag"),
      modelInvocable: fc.boolean(),
      allowedTools: tools,
      agents: fc.array(agent, { maxLength: 3 }),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(sources, changes, (source, changed) => {
    const { data: form } = skillFormSchema.safeParse({ ...skillFormOf(source), ...changed });
    fc.pre(form !== undefined);
    expect(skillFormOf(applySkillForm(source, form))).toEqual(form);
    expect(applySkillForm(source, skillFormOf(source))).toBe(source);
  });
  fc.assert(property, { seed: 4, numRuns: 120 });
});
