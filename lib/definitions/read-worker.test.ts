import { expect, test } from "vitest";
import { expectedSamples, known, markdown, sample, told } from "../../test/support/definition-files.ts";
import { readWorker } from "./read-worker.ts";

const readSource = (source, id = "eng.lead") => readWorker({ id, source }, known);
const read = (head) => readSource(markdown(`description: A\n${head}`));
const delegates = (count) => `delegates: ${Array.from({ length: count }, (_, n) => `w${n}`)}`;

test("a worker with only a description is an agent that takes both, with no grant and no cap", () => {
  expect(read("").definition).toEqual({
    id: "eng.lead",
    team: "eng",
    description: "A",
    instructions: "Body.",
    flow: "agent",
    skills: { active: [] },
    delegates: [],
    takes: "both",
    routing: "judgment",
    rounds: 0,
  });
});

test("a file typed by hand reads as it was meant, and a fixed routing takes only posts", () => {
  const { form: _, ...wanted } = expectedSamples["typed-by-hand/WORKER.md"];
  const { definition } = readSource(sample("typed-by-hand/WORKER.md"));
  expect(definition).toMatchObject({ ...wanted, flow: "coordinator", takes: "posts" });
});

test("a misspelt key gets a suggestion", () => {
  expect(told(readSource(sample("misspelt-key/WORKER.md")).report.warnings)).toMatch(/^3: .*Did you mean delegates/);
});

test.each([
  ["skills: [a, b]", { skills: { active: ["a", "b"] } }],
  [
    "skills:\n  allowed: []\n  delegation: yes\n  guidance: false",
    { skills: { allowed: [], delegation: true, guidance: false } },
  ],
  ["skills:\n  active: [a]\n\tdelegation: false", { skills: { active: ["a"], delegation: false } }],
  ["flow: em", { flow: "em" }],
  ["flow: coordinator", { takes: "both" }],
  ["tools: Bash", { tools: [] }],
  ["delegates: [a, b", { delegates: ["a", "b"] }],
])("%j is understood", (head, wanted) => {
  const { definition } = read(head);
  expect(definition).toMatchObject(wanted);
});

test.each([
  [delegates(26), /^3: There are 26 delegates/],
  ["rounds: 4", /^3: .*0 to 3/],
  ["rounds: 1.5", /^3: .*0 to 3/],
  ["flow: cordinator", /^3: .*Did you mean coordinator/],
  ["takes: all", /^3: .*posts, tasks, both/],
  ["delegates: [a]\nfallback: b", /^4: .*not one of the delegates/],
  ["delegates:\n  - worker: a", /^3: .*list of names/],
])("%j is an error at its line", (head, error) => {
  expect(told(read(head).report.errors)).toMatch(error);
});

test("the description is required", () => {
  expect(told(readSource(markdown("model: opus")).report.errors)).toMatch(/no description/);
});

test("routing on the agent flow is pointed out", () => {
  expect(told(read("routing: everyone").report.warnings)).toMatch(/^3: .*flow: coordinator/);
});

test.each(["../a", "a/b", "a.b.c", ""])("%j cannot name a worker", (id) => {
  expect(told(readSource(markdown("description: A"), id).report.errors)).toMatch(/cannot name a worker/);
});

test("25 delegates are allowed", () => {
  expect(read(delegates(25)).definition.delegates).toHaveLength(25);
});
