import fc from "fast-check";
import { expect, test } from "vitest";
import { markdown, sample } from "../../test/support/definition-files.ts";
import { awkwardText, orNull, someOf } from "../../test/support/form-text.ts";
import { applyWorkerForm, workerFormOf } from "./worker-form.ts";
import { ROUTINGS, TAKES, workerFormSchema } from "./worker-form-schema.ts";

const TYPED = sample("typed-by-hand/WORKER.md");
const COMMENTED = markdown(
  "# top\nx-owner: me\ndescription: Leads   # short\ndelegates: # who\n  # first\n  - a # best\n  - b\n\nskills:\n    active: [x]\n    x-note: keep\nmodel: opus",
);
const edit = (source, changes) =>
  applyWorkerForm(source, workerFormSchema.parse({ ...workerFormOf(source), ...changes }));

test("saving one field of a file that is not valid YAML changes that line alone", () => {
  expect(edit(TYPED, { rounds: 2 })).toBe(TYPED.replace('"1"', "2"));
  expect(edit(TYPED, { delegates: ["a"] })).toBe(TYPED.replace("eng.coder, eng.reviewer", "[a]"));
  expect(edit(TYPED, { model: "opus" })).toBe(TYPED.replace('"1"', '"1"\nmodel: opus'));
  expect(edit(TYPED, { rounds: 0 })).toBe(TYPED.replace('rounds: "1"\n', ""));
});

test("an edited value keeps its comments, its layout and the unknown keys beside it", () => {
  expect(edit(COMMENTED, { description: "Plans" })).toBe(COMMENTED.replace("Leads", "Plans"));
  expect(edit(COMMENTED, { delegates: ["a", "c"] })).toBe(COMMENTED.replace("- b", "- c"));
  const skills = { active: ["x"], allowed: null, delegation: true, guidance: null };
  expect(edit(COMMENTED, { skills })).toBe(COMMENTED.replace("keep", "keep\n    delegation: true"));
});

test("a byte order mark and Windows line endings stay", () => {
  const source = "\uFEFF---\r\ndescription: A\r\n---\r\n\r\nOne\r\n";
  expect(edit(source, { model: "opus", instructions: "One\nTwo" })).toBe(
    "\uFEFF---\r\ndescription: A\r\nmodel: opus\r\n---\r\n\r\nOne\r\nTwo\r\n",
  );
});

test("a new file holds only what was filled in", () => {
  expect(edit("", { description: "Leads: well", instructions: "You lead.", delegates: ["a"] })).toBe(
    '---\ndescription: "Leads: well"\ndelegates: [a]\n---\n\nYou lead.\n',
  );
});

test("an unchanged form changes nothing, and any form reads back as it was applied", () => {
  const sources = fc.constantFrom(
    ...[TYPED, COMMENTED, "", "Just prose.", "---\ndescription: A\n---", TYPED.replaceAll("\n", "\r\n")],
    markdown("Description: A\nmodel: a\nmodel: b\nskills: a, b\ntools: &t [fetch]\nx: *t"),
    markdown('{ "description": "A", "skills": { "guidance": false } }'),
    markdown("description: A\n<example>\nuser: hi\n</example>\nskills:\n\tallowed: [a]"),
  );
  const names = someOf("a", "eng.b", "1", "null");
  const flag = orNull(fc.boolean());
  const changes = fc.record(
    {
      description: awkwardText,
      instructions: awkwardText,
      flow: fc.constantFrom("agent", "coordinator", "em"),
      model: awkwardText,
      tools: orNull(someOf("fetch", "*", "Bash(git log: a, b)")),
      skills: fc.record({ active: names, allowed: orNull(names), delegation: flag, guidance: flag }),
      delegates: names,
      takes: orNull(fc.constantFrom(...TAKES)),
      routing: fc.constantFrom(...ROUTINGS),
      fallback: fc.constantFrom("", "a"),
      rounds: fc.nat(3),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(sources, changes, (source, changed) => {
    const { data: form } = workerFormSchema.safeParse({ ...workerFormOf(source), ...changed });
    fc.pre(form !== undefined);
    const edited = applyWorkerForm(source, form);
    expect(workerFormOf(edited)).toEqual(form);
    expect(applyWorkerForm(edited, form)).toBe(edited);
    expect(applyWorkerForm(source, workerFormOf(source))).toBe(source);
    for (const kept of source.match(/# (?:ask|top|first|who|short)|x-\w+: \w+/g) ?? []) expect(edited).toContain(kept);
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});
