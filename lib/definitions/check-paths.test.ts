import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { expectedSamples, folderWith, known, markdown, SAMPLES, told } from "../../test/support/definition-files.ts";
import { checkPaths } from "./check-paths.ts";

test("a folder of any layout has each definition checked once, as its kind", () => {
  const reports = checkPaths([SAMPLES, join(SAMPLES, "colon/SKILL.md")], known);
  expect(reports.map(({ path }) => relative(SAMPLES, path)).sort()).toEqual(Object.keys(expectedSamples).sort());
  expect(reports.find(({ kind }) => kind === "subagent")).toMatchObject({
    name: "note-checker",
    description: expectedSamples["subagent/note-checker.md"].description,
    warnings: [],
  });
});

test("a project's other pages are not taken for subagents", () => {
  const dir = folderWith({
    ".claude/agents/plain.md": "You check.",
    ".claude/agents/README.md": "About",
    "docs/page.md": markdown("description: A page"),
    "NOTES.md": "Notes",
  });
  expect(checkPaths([dir], known)).toMatchObject([{ name: "plain", description: "You check." }]);
});

test("one worker's file is checked against the workspace that it lies in", () => {
  const path = "workforce/teams/eng/workers/lead/WORKER.md";
  const [report] = checkPaths([join(folderWith({ [path]: markdown("description: A\ndelegates: [x]") }), path)], known);
  expect(report.name).toBe("eng.lead");
  expect(told(report.warnings)).toMatch(/not on the roster/);
});

test("a path that does not exist is an error", () => {
  expect(told(checkPaths([join(folderWith(), "gone")], known)[0].errors)).toMatch(/no such file or folder/);
});
