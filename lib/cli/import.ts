import { resolve } from "node:path";
import { type Imported, importPath } from "../definitions/import-path.ts";
import { hasWorkspace } from "../definitions/starter.ts";
import { knownIn } from "./known.ts";
import { oneLine } from "./printable.ts";
import { problemLines } from "./problem-lines.ts";
import type { WorkspaceOptions } from "./workspace-folder.ts";

export async function importFrom(path: string, options: WorkspaceOptions): Promise<void> {
  const dir = resolve(options.dir);
  const { known, configError } = await knownIn(dir);
  if (configError) throw new Error(`muster.config.ts: ${configError}`);
  const results = importPath(dir, path, known);
  if (results.length === 0) throw new Error(`There is no SKILL.md or subagent file in ${path}.`);

  for (const result of results) console.log([oneLine(headline(result)), ...problemLines(result)].join("\n"));
  const count = (wanted: Imported["outcome"]): number => results.filter(({ outcome }) => outcome === wanted).length;
  console.log(`${count("imported")} imported, ${count("exists")} already there, ${count("failed")} failed.`);
  if (!hasWorkspace(dir)) console.log(`${dir} has no workers yet. \`muster init\` adds the starter team.`);
  if (count("failed") > 0) process.exitCode = 1;
}

function headline({ outcome, path, to }: Imported): string {
  if (outcome === "imported") return `Imported ${path} as ${to}`;
  return outcome === "exists" ? `Skipped ${path}: ${to} exists` : `Could not import ${path}`;
}
