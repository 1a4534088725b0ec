import { z } from "zod";
import type { Known } from "../definitions/known.ts";
import { readSkill } from "../definitions/read-skill.ts";
import type { FileReport, SkillDefinition } from "../definitions/types.ts";
import { checked } from "../runtime/errors.ts";

const skillTextSchema = z.object({ name: z.string(), source: z.string(), folder: z.string().optional() });
const givenSchema = z.object({ initialSkills: z.array(skillTextSchema).default([]) });

/** The text of a SKILL.md. `folder` is where its `prompt-ref` and other files are. */
export type SkillText = z.infer<typeof skillTextSchema>;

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

export function readSkills(initialSkills: SkillText[] | undefined, known: Known): Map<string, SkillDefinition> {
  const texts = checked(givenSchema, { initialSkills }).initialSkills;
  return new Map(texts.map((text) => [text.name, definitionOf(readSkill(text, known))]));
}
