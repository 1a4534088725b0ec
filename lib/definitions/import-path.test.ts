import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectedSamples, folderWith, known, markdown, SAMPLES, told } from "../../test/support/definition-files.ts";
import { importPath } from "./import-path.ts";
import { loadDefinitions } from "./load.ts";

function imported(path) {
  const dir = folderWith();
  const [result] = importPath(dir, path, known);
  const { workers, reports } = loadDefinitions(dir, known);
  expect(reports).toMatchObject([{ path: result.to, errors: [], warnings: [] }]);
  return { result, worker: [...workers.values()][0] };
}

test("a subagent becomes a worker of the same name", () => {
  const { description } = expectedSamples["subagent/note-checker.md"];
  const { worker } = imported(join(SAMPLES, "subagent/note-checker.md"));
  expect(worker).toMatchObject({ id: "note-checker", description, model: "sonnet", instructions: "You check notes." });
  expect(worker.tools).toEqual(expect.arrayContaining(["readFile", "writeFile", "fetch"]));
});

test("a subagent's tools become our equals, less those that it forbids, and the rest are named", () => {
  const head =
    "name: ../Code Reviewer\ndescription: A\ntools: Grep, Write, Bash\ndisallowedTools: Edit\nmodel: claude-x";
  const { result, worker } = imported(folderWith({ "a.md": markdown(head) }));
  expect(worker).toMatchObject({ id: "code-reviewer", tools: ["searchFolder"], model: "anthropic/claude-x" });
  expect(told(result.warnings)).toMatch(/"Bash"/);
});

test("a subagent with no frontmatter is described by its first paragraph", () => {
  const { worker } = imported(folderWith({ "agents/plain.md": "# Plain\n\nYou check.\n\nMore." }));
  expect(worker).toMatchObject({ id: "plain", description: "You check." });
});

test("skills are copied with their files, broken ones stay out, and nothing is overwritten", () => {
  const from = folderWith({
    "secret.txt": "secret",
    "pack/a/SKILL.md": "A",
    "pack/a/docs/guide.md": "Guide",
    "pack/a/.git/HEAD": "",
    "pack/b/SKILL.md": "Theirs",
    "pack/c/SKILL.md": "---\n",
    "pack/agents/d.md": "D",
  });
  symlinkSync(join(from, "secret.txt"), join(from, "pack/a/link.txt"));
  const dir = folderWith({ "skills/group/b/SKILL.md": "Mine" });
  const outcomes = () => importPath(dir, from).map(({ name, outcome }) => `${name} ${outcome}`);
  expect(outcomes()).toEqual(["a imported", "d imported", "b exists", "c failed"]);
  expect(outcomes()).toEqual(["a exists", "d exists", "b exists", "c failed"]);
  expect(readdirSync(join(dir, "skills/a"))).toEqual(["SKILL.md", "docs"]);
  expect(readFileSync(join(dir, "skills/group/b/SKILL.md"), "utf8")).toBe("Mine");
});
