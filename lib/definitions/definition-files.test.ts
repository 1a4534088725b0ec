import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, known, writeFiles } from "../../test/support/definition-files.ts";
import { addressOf, deleteDefinitionFile, readDefinitionFile, saveDefinitionFile } from "./definition-files.ts";
import { loadDefinitions } from "./load.ts";

const LEAD = { kind: "worker", id: "eng.lead" };
const skill = (name, place = "workspace") => ({ kind: "skill", name, place });

test("a file is created, read, saved and deleted by its address", () => {
  const dir = folderWith();
  const created = saveDefinitionFile(dir, LEAD, "\uFEFFOne\r\n");
  expect(created.path).toBe("workforce/teams/eng/workers/lead/WORKER.md");
  expect(readDefinitionFile(dir, LEAD)).toEqual(created);
  deleteDefinitionFile(dir, LEAD, saveDefinitionFile(dir, LEAD, "Two", created.version).version);
  expect(readDefinitionFile(dir, LEAD)).toBeUndefined();
  expect(readdirSync(join(dir, "workforce/teams/eng/workers"))).toEqual([]);
});

test("a file changed on disk meanwhile is a conflict, never an overwrite", () => {
  const dir = folderWith();
  const { path, version } = saveDefinitionFile(dir, LEAD, "One");
  writeFiles(dir, { [path]: "Theirs" });
  expect(() => saveDefinitionFile(dir, LEAD, "Mine", version)).toThrow(/^file_conflict: .*changed/);
  expect(() => saveDefinitionFile(dir, LEAD, "Mine")).toThrow(/^file_conflict: .*already exists/);
  expect(() => deleteDefinitionFile(dir, LEAD, version)).toThrow(/^file_conflict/);
  expect(readDefinitionFile(dir, LEAD).source).toBe("Theirs");
});

test("every report's address leads to its file", () => {
  const dir = folderWith({ "skills/group/a/skill.md": "A" });
  saveDefinitionFile(dir, LEAD, "Lead");
  for (const place of ["org", { team: "eng" }, { worker: "eng.lead" }]) saveDefinitionFile(dir, skill("a", place), "A");
  const { reports } = loadDefinitions(dir, known);
  expect(reports).toHaveLength(5);
  for (const report of reports) expect(readDefinitionFile(dir, addressOf(report)).path).toBe(report.path);
});

test("deleting a skill leaves its other files", () => {
  const dir = folderWith({ "skills/a/SKILL.md": "A", "skills/a/notes.md": "Keep" });
  deleteDefinitionFile(dir, skill("a"), readDefinitionFile(dir, skill("a")).version);
  expect(readdirSync(join(dir, "skills/a"))).toEqual(["notes.md"]);
});

test.each([{ kind: "worker", id: "../x" }, skill(".."), skill("a/../../x"), skill("a", { team: ".." })])(
  "%j is refused",
  (address) => expect(() => saveDefinitionFile(folderWith(), address, "A")).toThrow(/^invalid_name/),
);

test("nothing is written through a link that leaves the workspace", () => {
  const [dir, outside] = [folderWith(), folderWith()];
  symlinkSync(outside, join(dir, "skills"));
  expect(() => saveDefinitionFile(dir, skill("a"), "A")).toThrow(/^path_escape/);
  expect(readdirSync(outside)).toEqual([]);
});
