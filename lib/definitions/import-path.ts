import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { applyChanges, openForForm } from "./apply-changes.ts";
import { checkFile } from "./check-paths.ts";
import { readDefinitionFile, saveDefinitionFile } from "./definition-files.ts";
import { type Found, findDefinitions } from "./find-definitions.ts";
import { findSkills, SKIPPED_FOLDERS } from "./find-files.ts";
import type { Known } from "./known.ts";
import { readSubagent } from "./read-subagent.ts";
import { problemOf } from "./refusal.ts";
import { liesWithin, readTextFile } from "./text-file.ts";
import type { FileReport } from "./types.ts";

/**
 * The report on the file that was found, and what became of it. `exists`: the workspace has one of that name already.
 * `failed`: see its errors. `to` is the path in the workspace.
 */
export type Imported = FileReport & { outcome: "imported" | "exists" | "failed"; to?: string };
type Placed = Pick<Imported, "outcome" | "to">;

const NOTHING_KNOWN: Known = { tools: () => false, flows: [], agents: {} };

/** Links within the folder become files. Links that lead out of it are left behind, as is its history. */
function copySkill(dir: string, { path, name }: Found, taken: Set<string>): Placed {
  const to = `skills/${name}`;
  if (taken.has(name) || existsSync(join(dir, to))) return { outcome: "exists", to };
  const folder = realpathSync.native(dirname(path));
  const filter = (from: string): boolean => {
    if (SKIPPED_FOLDERS.has(basename(from)) || !existsSync(from)) return false;
    if (lstatSync(from).isDirectory() || from === join(folder, basename(path))) return true;
    return statSync(from).isFile() && liesWithin(folder, from);
  };
  try {
    cpSync(folder, join(dir, to), { recursive: true, dereference: true, filter });
  } catch (error) {
    rmSync(join(dir, to), { recursive: true, force: true });
    throw error;
  }
  taken.add(name);
  return { outcome: "imported", to };
}

function writeWorker(dir: string, { path }: Found, known: Known): Placed {
  const source = readTextFile(path);
  const { definition } = readSubagent({ path, source }, known);
  if (!definition) return { outcome: "failed" };
  const { id, ...keys } = definition;
  const address = { kind: "worker", id } as const;
  const existing = readDefinitionFile(dir, address);
  if (existing) return { outcome: "exists", to: existing.path };
  const { fields } = openForForm(source);
  const written = Object.fromEntries([...Object.keys(keys), "disallowed-tools"].map((key) => [key, fields.raw(key)]));
  return { outcome: "imported", to: saveDefinitionFile(dir, address, applyChanges(source, written, keys)).path };
}

/** Brings the skills and subagents at a path into a workspace. One with an error stays out, and nothing is overwritten. */
export function importPath(workspaceDir: string, path: string, known = NOTHING_KNOWN): Imported[] {
  const taken = new Set(findSkills(join(workspaceDir, "skills")).map(({ name }) => name));
  const importable = findDefinitions(path).filter(({ kind }) => kind === "skill" || kind === "subagent");
  return importable.map((found) => {
    const report = checkFile(found, known);
    if (report.errors.length) return { ...report, outcome: "failed" };
    try {
      mkdirSync(workspaceDir, { recursive: true });
      const isSkill = found.kind === "skill";
      return {
        ...report,
        ...(isSkill ? copySkill(workspaceDir, found, taken) : writeWorker(workspaceDir, found, known)),
      };
    } catch (error) {
      return { ...report, errors: [problemOf(error)], outcome: "failed" };
    }
  });
}
