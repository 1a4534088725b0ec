import { descriptionOf } from "./description.ts";
import type { Fields } from "./fields.ts";
import { warnOfForeignFeatures } from "./foreign-features.ts";
import { isMap } from "./frontmatter.ts";
import { SKILL_KEYS } from "./keys.ts";
import type { Known } from "./known.ts";
import { BETWEEN_PHRASES } from "./names.ts";
import { type ReadFile, readAgents } from "./read-agents.ts";
import { type Reading, readDocument } from "./read-document.ts";
import { readSkillFile } from "./skill-files.ts";
import { EVERY_TOOL, toolKeys, toolNames } from "./tool-lists.ts";
import type { SkillDefinition } from "./types.ts";

type SkillSource = {
  name: string;
  source: string;
  /** Where `prompt-ref` files are. */
  folder?: string;
  /** What the report calls the file. */
  path?: string;
};

const PLAN_IN_BODY = "Declare the team under agents:, and have the body plan with addTask and runBoard.";
const REMOVED_KEYS = {
  pattern: `Remove it. ${PLAN_IN_BODY}`,
  "pattern-config": `Remove it. ${PLAN_IN_BODY}`,
  "initial-tasks": `Remove it. ${PLAN_IN_BODY}`,
  workers: "Rename it to agents:, and give each agent a prompt, a prompt-ref or an agent-ref.",
  "block-ref": "Register the agent in muster.config.ts and name it with agent-ref: under agents:.",
};

function reportRemovedModes(fields: Fields): void {
  for (const [key, fix] of Object.entries(REMOVED_KEYS)) {
    if (fields.mentions(key)) fields.error(key, `${key}: was removed with pattern mode; agents: replaces it.`, fix);
  }
  const context = fields.raw("context");
  const mode = typeof context === "string" ? context.toLowerCase() : "";
  if (mode === "pattern") fields.error("context", "context: pattern was removed.", REMOVED_KEYS.pattern);
  if (mode === "fork") {
    const fix = "To run it apart, declare an agent under agents:; context-supply: conversation gives it the chat.";
    fields.warn("context", "context: fork has no effect: the skill runs in the conversation.", fix);
  }
}

/** Other products group keywords in a map, for their search. That must not stop the skill from loading. */
export function keywordsOf(fields: Fields): string[] {
  if (![fields.raw("keywords")].flat().some(isMap)) return fields.list("keywords", BETWEEN_PHRASES) ?? [];
  fields.warn("keywords", "keywords is not a plain list, so it has no effect.", "Write keywords: [one, another].");
  return [];
}

function allowedToolsOf(fields: Fields, known: Known): string[] | undefined {
  if (fields.raw("tools") !== undefined && !fields.mentions("allowed-tools")) {
    fields.warn("tools", "tools has no effect in a skill, which brings the whole catalog.", "Rename it allowed-tools.");
  }
  if (toolNames(fields, "allowed-tools")?.includes(EVERY_TOOL)) return undefined;
  return toolKeys(fields, "allowed-tools", known.tools);
}

export function readSkill(
  { name, source, folder, path = `skills/${name}/SKILL.md` }: SkillSource,
  known: Known,
  readFile: ReadFile = (file) => readSkillFile({ folder }, file),
): Reading<SkillDefinition> {
  return readDocument({ path, kind: "skill", name }, source, (document) => {
    const { fields, body } = document;
    fields.checkKeys(SKILL_KEYS);
    reportRemovedModes(fields);
    warnOfForeignFeatures(document);
    return {
      name,
      description: descriptionOf(document),
      body,
      argumentHint: fields.text("argument-hint"),
      keywords: keywordsOf(fields),
      modelInvocable: !fields.flag("disable-model-invocation"),
      allowedTools: allowedToolsOf(fields, known),
      agents: readAgents(fields, known, readFile),
      folder,
    };
  });
}
