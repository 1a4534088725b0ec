import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileNamed, walkFolders } from "./find-files.ts";
import { subagentName } from "./read-subagent.ts";
import { problemOf } from "./refusal.ts";
import { readTextFile } from "./text-file.ts";
import type { FileReport } from "./types.ts";

export type Found = Pick<FileReport, "path" | "kind" | "name">;

const PROJECT_PAGE = /^(?:\.|(?:readme|claude|agents|licen[cs]e|changelog|contributing|security|index)[._])/i;

function identify(path: string): Found {
  const kind = (["skill", "worker", "team"] as const).find((each) => basename(path).toLowerCase() === `${each}.md`);
  if (!kind) return { path, kind: "subagent", name: subagentName(path) };
  return { path, kind, name: basename(dirname(resolve(path))).normalize() };
}

/** Among a project's other pages, a subagent is one in an `agents` folder, or one with a name and a description. */
function isSubagent(root: string, path: string): boolean {
  if (!/\.md$/i.test(path) || PROJECT_PAGE.test(basename(path))) return false;
  if (/agents[\\/]/i.test(join(basename(resolve(root)), relative(root, path)))) return true;
  try {
    const source = readTextFile(path);
    const isNamed = /^name\s*:/im.test(source) || relative(root, dirname(path)) === "";
    return /^\s*---/.test(source) && isNamed && /^description\s*:/im.test(source);
  } catch (error) {
    return !problemOf(error);
  }
}

/** The definition files at or under a path, wherever another product keeps them. */
export function findDefinitions(root: string): Found[] {
  if (!existsSync(root) || !statSync(root).isDirectory()) return [identify(root)];
  const found: Found[] = [];
  walkFolders(root, (folder, listing) => {
    const skill = fileNamed(listing, "SKILL.md");
    const files = (skill ? [skill] : listing.files).map((name) => identify(join(folder, name)));
    found.push(...files.filter(({ kind, path }) => kind !== "subagent" || isSubagent(root, path)));
    return !skill;
  });
  return found;
}
