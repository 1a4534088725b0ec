import { rosterLine } from "./description.ts";
import type { Fields, Findings } from "./fields.ts";
import { isMap } from "./frontmatter.ts";
import { AGENT_KEYS, TUNING_KEYS } from "./keys.ts";
import type { Known, RegisteredAgent } from "./known.ts";
import { type Document, openDocument } from "./read-document.ts";
import { problemOf } from "./refusal.ts";
import { AGENT_SOURCES } from "./skill-form-schema.ts";
import { quote, suggest } from "./suggest.ts";
import { toolKeys } from "./tool-lists.ts";
import type { AgentDefinition, Visibility } from "./types.ts";

/** Reads a file of the skill's folder, or throws a refusal. */
export type ReadFile = (path: string) => string;
type Persona = Partial<RegisteredAgent> & Pick<AgentDefinition, "contextSupply">;

const VISIBILITY = { sub: { client: true, history: false }, primary: { client: true, history: true } };

export function visibilityOf(fields: Fields): "sub" | "primary" | Visibility | undefined {
  const switches = fields.map("visibility");
  if (!switches) return fields.choice("visibility", ["sub", "primary"] as const);
  switches.checkKeys(["client", "history"], true);
  return { client: switches.flag("client") ?? true, history: switches.flag("history") ?? false };
}

/** Each setting that `fields` holds replaces the one in `base` whole. */
function tuned(base: Persona, fields: Fields, known: Known): Persona {
  const supply = fields.choice("context-supply", ["conversation", "isolated"]);
  return {
    prompt: base.prompt,
    description: fields.text("description") ?? base.description,
    tools: toolKeys(fields, "tools", (key) => key === "taskTools" || known.tools(key)) ?? base.tools,
    model: fields.text("model") ?? base.model,
    visibility: visibilityOf(fields) ?? base.visibility,
    contextSupply: supply === "isolated" ? undefined : (supply ?? base.contextSupply),
  };
}

export function readPromptFile({ fields, body }: Document, known: Known): Persona {
  fields.checkKeys([...TUNING_KEYS, "description", "context-supply"]);
  if (!body) fields.error("", "The file holds no prompt.", "Write the agent's instructions in it.");
  return tuned({ prompt: body }, fields, known);
}

/** The prompt file's own problems are reported on the skill's `prompt-ref` line, with their place in that file. */
function fromPromptFile(spec: Fields, known: Known, readFile: ReadFile): Persona {
  const path = spec.text("prompt-ref") ?? "";
  const findings: Findings = { errors: [], warnings: [] };
  let persona: Persona = {};
  try {
    persona = readPromptFile(openDocument(readFile(path), findings), known);
  } catch (error) {
    findings.errors.push(problemOf(error));
  }
  const at = (line: number): string => `prompt-ref ${path}${line > 1 ? `, line ${line}` : ""}: `;
  for (const { line, message, fix } of findings.errors) spec.error("prompt-ref", at(line) + message, fix);
  for (const { line, message, fix } of findings.warnings) spec.warn("prompt-ref", at(line) + message, fix);
  return persona;
}

function fromRegistry(name: string, spec: Fields, known: Known): Persona {
  const ref = spec.text("agent-ref") ?? "";
  const registered = Object.hasOwn(known.agents, ref) ? known.agents[ref] : undefined;
  if (!registered) {
    const near = suggest(ref, Object.keys(known.agents));
    const fix = `${near ? `Did you mean ${near}? ` : ""}Register it under agents in muster.config.ts, or use prompt:.`;
    spec.error("agent-ref", `Agent ${quote(name)} has agent-ref ${quote(ref)}, which nothing registers.`, fix);
  }
  for (const key of TUNING_KEYS.filter((each) => spec.raw(each) !== undefined)) {
    spec.error(key, `Agent ${quote(name)} sets ${key} beside agent-ref.`, "Move it under agent-overrides:.");
  }
  const overrides = spec.map("agent-overrides");
  if (!overrides && spec.raw("agent-overrides") !== undefined) {
    spec.error("agent-overrides", "agent-overrides must be a map.", "Put tools, model or visibility under it.");
  }
  overrides?.checkKeys([...TUNING_KEYS, "description", "context-supply"], true);
  return overrides ? tuned(registered ?? {}, overrides, known) : (registered ?? {});
}

function personaOf(name: string, team: Fields, known: Known, readFile: ReadFile): Persona | undefined {
  const spec = team.map(name);
  if (spec?.mentions("block-ref")) {
    const fix = "Register the agent in muster.config.ts and name it with agent-ref: under agents:.";
    return spec.error("block-ref", `Agent ${quote(name)} uses block-ref:, which was removed.`, fix);
  }
  spec?.checkKeys(AGENT_KEYS, true);
  const sources = AGENT_SOURCES.filter((key) => spec?.text(key));
  if (!spec || sources.length !== 1) {
    const has = sources.length ? `sets both ${sources.join(" and ")}` : "has no prompt";
    return team.error(name, `Agent ${quote(name)} ${has}.`, "Give it exactly one of prompt, prompt-ref and agent-ref.");
  }
  if (sources[0] === "agent-ref") return tuned(fromRegistry(name, spec, known), spec, known);
  if (spec.raw("agent-overrides") !== undefined) {
    const fix = "Set tools, model and visibility on the agent itself.";
    spec.error("agent-overrides", `Agent ${quote(name)} has agent-overrides but no agent-ref.`, fix);
  }
  const base = sources[0] === "prompt" ? { prompt: spec.text("prompt") } : fromPromptFile(spec, known, readFile);
  return tuned(base, spec, known);
}

/** The agents by name. Other products put a list of clients under `agents:`, or a map of names: neither is a team. */
export function declaredTeam(fields: Fields): Fields | undefined {
  const team = fields.map("agents", (name) => name);
  return team?.keys().some((name) => isMap(team.raw(name))) ? team : undefined;
}

function reportMisshapenTeam(fields: Fields): void {
  const value = fields.raw("agents");
  const fix = "Write each agent's name under agents:, with its prompt: indented below the name.";
  const isTeam = (item: unknown): boolean => AGENT_SOURCES.some((key) => Object.hasOwn(Object(item), key));
  if (typeof value === "string" && /^\{|\b(?:prompt|prompt-ref|agent-ref):/.test(value)) {
    fields.error("agents", "agents is not a well-formed map.", fix);
  } else if (isMap(value) && Object.keys(value).length) {
    fields.warn("agents", "No name under agents has a prompt:, so there is no team.", fix);
  } else if (Array.isArray(value) && value.some((item) => isTeam(item) || Object.values(Object(item)).some(isTeam))) {
    fields.warn("agents", "agents is a list, and only a map declares a team.", fix);
  }
}

export function readAgents(fields: Fields, known: Known, readFile: ReadFile): AgentDefinition[] {
  const team = declaredTeam(fields);
  if (!team) reportMisshapenTeam(fields);
  return (team?.keys() ?? []).flatMap((name) => {
    const persona = team && personaOf(name, team, known, readFile);
    if (!persona?.prompt) return [];
    const { prompt, description = rosterLine(prompt), tools = [], visibility = "sub", model, contextSupply } = persona;
    const switches = typeof visibility === "string" ? VISIBILITY[visibility] : visibility;
    return [{ name, description, prompt, tools, model, visibility: switches, contextSupply }];
  });
}
