import type { Known } from "../definitions/known.ts";
import { readSkill } from "../definitions/read-skill.ts";
import type { FileReport, SkillDefinition } from "../definitions/types.ts";

/** The text of a SKILL.md. `folder` is where its `prompt-ref` and other files are. */
export type SkillText = { name: string; source: string; folder?: string };

/** Code has no page on which to show a broken file, so it is an error. */
export function definitionOf<Definition>({
  definition,
  report,
}: {
  definition?: Definition;
  report: FileReport;
}): Definition {
  if (definition) return definition;
  const problems = report.errors.map(({ line, message, fix }) => `${report.path}:${line}: ${message} ${fix}`);
  throw Object.assign(new Error(problems.join("\n")), { code: "invalid_definition" });
}

export function readSkills(texts: readonly SkillText[], known: Known): Map<string, SkillDefinition> {
  return new Map(texts.map((text) => [text.name, definitionOf(readSkill(text, known))]));
}
