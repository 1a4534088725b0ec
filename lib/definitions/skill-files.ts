import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_FOLDER_DEPTH } from "./limits.ts";
import { Refusal } from "./refusal.ts";
import { quote } from "./suggest.ts";
import { joinWithin, leavesFolder, liesWithin, readTextFile } from "./text-file.ts";
import type { SkillDefinition } from "./types.ts";

type Skill = Pick<SkillDefinition, "folder">;

const MAX_LISTED_FILES = 200;
/** A skill that was cloned or set up in place holds `.git` and `.env`, which no model should read. */
const isPrivate = (name: string): boolean => /^\..|^node_modules$/.test(name);

/** A text file of up to 1 MB in the skill's folder. Throws an error whose message starts with its `code`. */
export function readSkillFile({ folder }: Skill, path: string): string {
  const file = folder && joinWithin(folder, path);
  if (!file || !existsSync(file) || path.split(/[\\/]/).some(isPrivate)) {
    const fix = "Give the path of one of its files, from the skill's folder.";
    throw new Refusal("file_not_found", `The skill has no file ${quote(path)}.`, fix);
  }
  if (!liesWithin(folder, file)) throw leavesFolder(path);
  return readTextFile(file);
}

/** The paths of the skill's other files, shallowest first and 200 at most. */
export function listSkillFiles({ folder }: Skill): string[] {
  const files: string[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    if (!folder || files.length >= MAX_LISTED_FILES || !existsSync(join(folder, prefix))) break;
    for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      const file = join(folder, path);
      if (isPrivate(entry.name) || /^skill\.md$/i.test(path)) continue;
      if (entry.isDirectory()) {
        if (path.split("/").length < MAX_FOLDER_DEPTH) prefixes.push(`${path}/`);
      } else if (existsSync(file) && statSync(file).isFile() && liesWithin(folder, file)) files.push(path);
    }
  }
  return files.slice(0, MAX_LISTED_FILES);
}
