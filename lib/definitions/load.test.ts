import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, known, markdown, told } from "../../test/support/definition-files.ts";
import { loadDefinitions } from "./load.ts";

const described = (text, more = "") => markdown(`description: ${text}\n${more}`);
const BOSS = "workforce/org/workers/boss/WORKER.md";
const held = ({ skillsOf, workers }, id) =>
  [...skillsOf(workers.get(id)).values()].map((s) => `${s.name}:${s.description}`);

test("a worker holds the skills of the workspace, the org, its team and its folder, and the nearest wins", () => {
  const dir = folderWith({
    [BOSS]: described("Boss"),
    "workforce/teams/eng/TEAM.md": "Be kind.",
    "workforce/teams/eng/workers/coder/WORKER.md": described("Coder"),
    "skills/a/SKILL.md": described("root"),
    "skills/b/SKILL.md": described("root"),
    "workforce/org/skills/b/SKILL.md": described("org"),
    "workforce/org/skills/c/SKILL.md": described("org"),
    "workforce/teams/eng/skills/c/SKILL.md": described("team"),
    "workforce/teams/eng/skills/d/SKILL.md": described("team"),
    "workforce/teams/eng/workers/coder/skills/d/SKILL.md": described("own"),
  });
  const definitions = loadDefinitions(dir, known);
  expect(held(definitions, "eng.coder")).toEqual(["a:root", "b:org", "c:team", "d:own"]);
  expect(held(definitions, "boss")).toEqual(["a:root", "b:org", "c:org"]);
  expect([...definitions.workers.values()].map((worker) => worker.teamInstructions)).toEqual([undefined, "Be kind."]);
});

test("skills are found in lower case, in groups and behind links, and a loop of links ends", () => {
  const dir = folderWith({
    [BOSS]: described("Boss"),
    "skills/a/skill.md": described("lower"),
    "skills/a/templates/x/SKILL.md": described("a file of a"),
    "skills/office/b/SKILL.md": described("grouped"),
    "skills/office/a/SKILL.md": described("second a"),
    "elsewhere/SKILL.md": described("linked"),
  });
  symlinkSync(join(dir, "elsewhere"), join(dir, "skills/c"));
  symlinkSync(join(dir, "skills"), join(dir, "skills/office/loop"));
  symlinkSync(join(dir, "gone"), join(dir, "skills/dangling"));
  const definitions = loadDefinitions(dir, known);
  expect(held(definitions, "boss")).toEqual(["a:lower", "b:grouped", "c:linked"]);
  const warned = definitions.reports.filter(({ warnings }) => warnings.length);
  expect(warned.map(({ path }) => path)).toEqual(["skills/office/a/SKILL.md"]);
});

test("a broken file is reported and never stops the others, even those that name it", () => {
  const dir = folderWith({
    [BOSS]: described("Boss", "delegates: [broken, coder]\nskills: [latin, nots]"),
    "workforce/org/workers/broken/WORKER.md": "---\n",
    "workforce/org/workers/eng.coder/WORKER.md": described("Impostor"),
    "workforce/teams/eng/workers/coder/WORKER.md": described("Coder"),
    "skills/latin/SKILL.md": Buffer.from(described("Café"), "latin1"),
    "skills/notes/SKILL.md": described("Notes"),
  });
  const { workers, reports } = loadDefinitions(dir, known);
  expect([...workers.values()].map(({ description }) => description)).toEqual(["Boss", "Coder"]);
  expect(reports.filter(({ errors }) => errors.length).map(({ name }) => name)).toEqual([
    "latin",
    "broken",
    "eng.coder",
  ]);
  expect(told(reports.find(({ path }) => path === BOSS).warnings)).toMatch(
    /^3: .*"broken".*\n3: .*Did you mean eng.coder.*\n4: .*"latin".*\n4: .*Did you mean notes/,
  );
});
