import { isDeepStrictEqual } from "node:util";
import { applyChanges, openForForm, unlessEmpty } from "./apply-changes.ts";
import { descriptionOf } from "./description.ts";
import { arrangeAgents, setBody } from "./edit-source.ts";
import type { Fields } from "./fields.ts";
import { declaredTeam, visibilityOf } from "./read-agents.ts";
import { keywordsOf } from "./read-skill.ts";
import { AGENT_SOURCES, type AgentForm, type SkillForm } from "./skill-form-schema.ts";
import { toolNames } from "./tool-lists.ts";

function agentFormOf(name: string, spec: Fields | undefined): AgentForm {
  const source = AGENT_SOURCES.find((key) => spec?.text(key)) ?? "prompt";
  const tuning = source === "agent-ref" ? spec?.map("agent-overrides") : spec;
  return {
    name,
    description: spec?.text("description") ?? "",
    source,
    value: spec?.text(source) ?? "",
    tools: (tuning && toolNames(tuning, "tools")) ?? null,
    model: tuning?.text("model") ?? "",
    visibility: (tuning && visibilityOf(tuning)) ?? null,
    seesConversation: spec?.choice("context-supply", ["conversation"]) !== undefined,
  };
}

/** The form for a SKILL.md, or for a new one if the source is empty. */
export function skillFormOf(source: string): SkillForm {
  const document = openForForm(source);
  const { fields, body } = document;
  const team = declaredTeam(fields);
  return {
    description: descriptionOf(document),
    body,
    argumentHint: fields.text("argument-hint") ?? "",
    keywords: keywordsOf(fields),
    modelInvocable: !fields.flag("disable-model-invocation"),
    allowedTools: toolNames(fields, "allowed-tools") ?? null,
    agents: team?.keys().map((name) => agentFormOf(name, team.map(name))) ?? [],
  };
}

function specOf(agent: AgentForm): object {
  const { tools, model, visibility } = agent;
  const tuning = { tools: tools ?? undefined, model: model || undefined, visibility: visibility ?? undefined };
  return {
    description: agent.description || undefined,
    [agent.source]: agent.value,
    ...(agent.source === "agent-ref" ? { "agent-overrides": tuning } : tuning),
    "context-supply": agent.seesConversation ? "conversation" : undefined,
  };
}

function frontmatterOf(form: SkillForm): object {
  return {
    description: form.description,
    "argument-hint": form.argumentHint || undefined,
    keywords: unlessEmpty(form.keywords),
    "disable-model-invocation": !form.modelInvocable || undefined,
    "allowed-tools": form.allowedTools ?? undefined,
    agents: Object.fromEntries(form.agents.map((agent) => [agent.name, specOf(agent)])),
  };
}

const namesOf = ({ agents }: SkillForm): string[] => agents.map(({ name }) => name);

/** The source with the form's edits in it. `form` is what `skillFormSchema` gave. */
export function applySkillForm(source: string, form: SkillForm): string {
  const before = skillFormOf(source);
  if (isDeepStrictEqual(before, form)) return source;
  const [oldNames, newNames] = [namesOf(before), namesOf(form)];
  // A new name in the place of one that is gone is a rename: that agent keeps its comments and unknown keys.
  const names = newNames.map((to, index) => {
    const old = oldNames[index];
    return { from: old !== undefined && !oldNames.includes(to) && !newNames.includes(old) ? old : to, to };
  });
  const agents = form.agents.map((agent, index) => ({ ...agent, name: names[index]?.from ?? agent.name }));
  const written = { ...frontmatterOf(before), description: openForForm(source).fields.text("description") };
  let edited = applyChanges(source, written, frontmatterOf({ ...form, agents }));
  if (!isDeepStrictEqual(namesOf(skillFormOf(edited)), newNames)) edited = arrangeAgents(edited, names);
  return form.body === before.body ? edited : setBody(edited, form.body);
}
