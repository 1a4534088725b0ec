import { basename } from "node:path";
import { descriptionOf } from "./description.ts";
import type { Fields } from "./fields.ts";
import { warnOfForeignFeatures } from "./foreign-features.ts";
import type { Known } from "./known.ts";
import { badWorkerName } from "./locations.ts";
import { type Reading, readDocument } from "./read-document.ts";
import { CLAUDE_TOOLS, EVERY_TOOL, mcpKeyOf, toolNames, warnOfMissing } from "./tool-lists.ts";

/** A Claude Code subagent in our terms. */
type Subagent = { id: string; description: string; tools: string[]; model?: string };

export const subagentName = (path: string): string => basename(path).replace(/(?:\.agent)?\.\w+$/i, "");

function workerIdOf(name: string): string {
  const words = name.normalize().match(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/gu);
  if (!words) throw badWorkerName(name);
  return [...words.join("-").toLowerCase()].slice(0, 64).join("");
}

/** A subagent that lists no tools has all of Claude Code's, so it gets our equals of them all. */
function toolsOf(fields: Fields, known: Known): string[] {
  const equalsOf = (name: string): string[] => {
    if (name === EVERY_TOOL) return [...CLAUDE_TOOLS.values()].flat();
    return CLAUDE_TOOLS.get(name.toLowerCase()) ?? [known.tools(name) ? name : (mcpKeyOf(name) ?? [])].flat();
  };
  const listed = toolNames(fields, "tools") ?? [EVERY_TOOL];
  const lacking = listed.filter((name) => !equalsOf(name).length);
  warnOfMissing(fields, "tools", lacking, "no equal here, so left out.", "Grant a catalog tool instead, if one fits.");
  const denied = new Set(toolNames(fields, "disallowed-tools")?.flatMap(equalsOf));
  return [...new Set(listed.flatMap(equalsOf))].filter((key) => !denied.has(key));
}

function modelOf(fields: Fields): string | undefined {
  const written = fields.raw("model");
  if (written === undefined) return undefined;
  const model = typeof written === "string" ? written.trim() : "";
  if (/^(?:sonnet|opus|haiku|inherit)$/i.test(model)) return model.toLowerCase();
  if (/^[\w.-]+\/\S+$/.test(model)) return model;
  if (/^claude-[\w.-]+$/.test(model)) return `anthropic/${model}`;
  return fields.warn("model", "This model is not known here, so the default is used.", "Write it as provider/model.");
}

export function readSubagent({ path, source }: { path: string; source: string }, known: Known): Reading<Subagent> {
  const reading = readDocument({ path, kind: "subagent", name: subagentName(path) }, source, (document) => {
    const { fields } = document;
    fields.checkKeys(["description", "tools", "model"]);
    warnOfForeignFeatures(document, { honoursDisallowed: true });
    const id = workerIdOf(fields.text("name") ?? subagentName(path));
    return { id, description: descriptionOf(document), tools: toolsOf(fields, known), model: modelOf(fields) };
  });
  reading.report.name = reading.definition?.id ?? reading.report.name;
  return reading;
}
