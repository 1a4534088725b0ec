import type { WorkerReading } from "./read-worker.ts";
import { quote, suggest } from "./suggest.ts";
import type { FileReport } from "./types.ts";

type Names = { has(name: string): boolean; keys(): Iterable<string> };

const MAX_MISSING_SKILLS = 25;

/**
 * The worker's report, with a warning for each delegate that is not on the roster and each skill that it does not hold.
 * Neither is an error: a user may hire the delegate, and one broken file must not take down those that name it.
 */
export function checkReferences({ definition, report, lines }: WorkerReading, roster: Names, held: Names): FileReport {
  if (!definition) return report;
  const warnings = [...report.warnings];
  const warn = (line: number, message: string, near: string | undefined, fix: string): void => {
    warnings.push({ line, message, fix: near ? `Did you mean ${near}?` : fix });
  };
  for (const id of definition.delegates.filter((each) => !roster.has(each))) {
    const near = [...roster.keys()].find((each) => each.endsWith(`.${id}`)) ?? suggest(id, roster.keys());
    const fix = "Add that worker, mend its file, or remove it from delegates.";
    warn(lines.delegates, `The delegate ${quote(id)} is not on the roster.`, near, fix);
  }
  const { active, allowed = [] } = definition.skills;
  const missing = [...new Set([...active, ...allowed])].filter((name) => !held.has(name));
  for (const name of missing.slice(0, MAX_MISSING_SKILLS)) {
    const fix = `Add skills/${name}/SKILL.md, mend that file, or remove the name.`;
    warn(lines.skills, `The worker holds no skill ${quote(name)}.`, suggest(name, held.keys()), fix);
  }
  return { ...report, warnings: warnings.sort((a, b) => a.line - b.line) };
}
