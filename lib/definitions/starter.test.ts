import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, known } from "../../test/support/definition-files.ts";
import { checkPaths } from "./check-paths.ts";
import { hasWorkspace, writeStarter } from "./starter.ts";

test("the starter is a workspace whose every file passes the check with no warning", () => {
  const dir = join(folderWith(), "new");
  expect(hasWorkspace(dir)).toBe(false);
  const written = writeStarter(dir);
  expect(hasWorkspace(dir)).toBe(true);
  expect(written).toContain("workforce/org/workers/coordinator/WORKER.md");
  const reports = checkPaths([dir], known);
  expect(reports).toHaveLength(written.length);
  expect(reports.flatMap(({ errors, warnings }) => [...errors, ...warnings])).toEqual([]);
});

test("writing the starter overwrites and shadows nothing", () => {
  const dir = folderWith({ "skills/research/SKILL.md": "Mine", "skills/report/skill.md": "Mine" });
  expect(writeStarter(dir).filter((path) => /^skills\/re/.test(path))).toEqual([]);
  expect(readFileSync(join(dir, "skills/research/SKILL.md"), "utf8")).toBe("Mine");
  expect(writeStarter(dir)).toEqual([]);
});
