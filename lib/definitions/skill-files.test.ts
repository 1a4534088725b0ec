import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../test/support/definition-files.ts";
import { listSkillFiles, readSkillFile } from "./skill-files.ts";

function skillOnDisk() {
  const dir = folderWith({
    "secret.txt": "secret",
    "a/SKILL.md": "",
    "a/.env": "KEY=1",
    "a/big.txt": "x".repeat(1024 * 1024 + 1),
    "a/docs/guide.md": "Guide",
  });
  symlinkSync(join(dir, "secret.txt"), join(dir, "a/link.txt"));
  symlinkSync(dir, join(dir, "a/up"));
  return { folder: join(dir, "a") };
}

test("a skill's other files are listed and read, without hidden ones or links that lead out", () => {
  const skill = skillOnDisk();
  expect(listSkillFiles(skill)).toEqual(["big.txt", "docs/guide.md"]);
  expect(readSkillFile(skill, "./docs/guide.md")).toBe("Guide");
  expect(listSkillFiles({})).toEqual([]);
});

test.each([
  ["../secret.txt", "path_escape"],
  ["/secret.txt", "path_escape"],
  ["link.txt", "path_escape"],
  ["up/secret.txt", "path_escape"],
  [".env", "file_not_found"],
  ["big.txt", "file_too_large"],
  ["docs", "file_unreadable"],
])("reading %s is refused with %s", (path, code) => {
  expect(() => readSkillFile(skillOnDisk(), path)).toThrow(new RegExp(`^${code}: `));
});
