import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, known, markdown, writeFiles } from "../../test/support/definition-files.ts";
import { watchDefinitions } from "./watch.ts";

const BOSS = { "workforce/org/workers/boss/WORKER.md": markdown("description: Boss") };
const settled = (watcher) => expect.poll(() => watcher.current() === watcher.reload()).toBe(true);
const skill = (definitions, name) => definitions.skillsOf(definitions.workers.get("boss")).get(name);

test("a skills folder made later, a prompt file, an editor's rename and a removal each apply unasked", async () => {
  const dir = folderWith(BOSS);
  const watcher = watchDefinitions(dir, known);
  const prompt = () => skill(watcher.current(), "a")?.agents[0].prompt;
  writeFiles(dir, { "skills/a/SKILL.md": markdown("description: A\nagents:\n  x:\n    prompt-ref: x.md") });
  await expect.poll(() => watcher.current().reports[0].errors).toHaveLength(1);
  writeFiles(dir, { "skills/a/x.md": "One", "x.tmp": "Two" });
  await expect.poll(prompt).toBe("One");
  renameSync(join(dir, "x.tmp"), join(dir, "skills/a/x.md"));
  await expect.poll(prompt).toBe("Two");
  rmSync(join(dir, "skills"), { recursive: true });
  await expect.poll(prompt).toBeUndefined();
});

test("only what changed is read again, and earlier definitions stay as they were", async () => {
  const dir = folderWith({ ...BOSS, "skills/a/SKILL.md": "One", "skills/b/SKILL.md": "Same" });
  const watcher = watchDefinitions(dir, known);
  await settled(watcher);
  const before = watcher.current();
  writeFiles(dir, { "skills/a/SKILL.md": "Two" });
  const after = watcher.reload();
  expect([skill(before, "a").body, skill(after, "a").body]).toEqual(["One", "Two"]);
  expect(skill(after, "b")).toBe(skill(before, "b"));
});

test("the warning about a tool goes once the catalog has it", async () => {
  const catalog = new Set();
  const dir = folderWith({ "skills/a/SKILL.md": markdown("description: A\nallowed-tools: wiki__find") });
  const watcher = watchDefinitions(dir, { ...known, tools: (key) => catalog.has(key) });
  await settled(watcher);
  expect(watcher.current().reports[0].warnings).toHaveLength(1);
  catalog.add("wiki__find");
  expect(watcher.reload().reports[0].warnings).toEqual([]);
});
