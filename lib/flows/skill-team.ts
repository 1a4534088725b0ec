import { withArguments } from "../definitions/activation.ts";
import type { SkillDefinition, WorkerDefinition } from "../definitions/types.ts";
import type { Agent, Team } from "../journal/records.ts";
import type { FlowHost } from "./flow.ts";

export const TASK_TOOLS = "taskTools";
export type ActivatedSkill = { skill: SkillDefinition; arguments: string };

/** The catalog keys that a worker may call: its own grant if it has one, which caps its skills, or else theirs. */
export function toolKeysOf(host: FlowHost, worker: WorkerDefinition, active: readonly ActivatedSkill[]): string[] {
  const catalog = host.catalog();
  const keys = worker.tools ?? active.flatMap(({ skill }) => skill.allowedTools ?? [...catalog.keys()]);
  return [...new Set(keys)].filter((key) => catalog.has(key));
}

function allows(active: readonly ActivatedSkill[], key: string): boolean {
  return active.length === 0 || active.some(({ skill }) => skill.allowedTools?.includes(key) ?? true);
}

/** The team of a skill board, or nothing when these skills do not delegate. */
export function teamOf(host: FlowHost, worker: WorkerDefinition, active: readonly ActivatedSkill[]): Team | undefined {
  // Of two agents with one name, that of the skill which was asked for last is the more specific.
  const agents = new Map<string, Agent>();
  for (const { skill, arguments: args } of active) {
    for (const agent of skill.agents) {
      agents.set(agent.name, {
        ...agent,
        description: withArguments(agent.description, "the request"),
        prompt: withArguments(agent.prompt, args),
        tools: agent.tools.filter((key) => key === TASK_TOOLS || (worker.tools?.includes(key) ?? true)),
        ...(agent.model === "inherit" && worker.model !== undefined && { model: worker.model, inherits: true }),
      });
    }
  }
  if (!(worker.skills.delegation ?? agents.size > 0)) return undefined;
  return {
    agents: [...agents.values()],
    tools: toolKeysOf(host, worker, active).filter((key) => allows(active, key) && !agents.has(key)),
    model: host.workerModelId,
    skills: active.map(({ skill, arguments: args }) => ({ name: skill.name, arguments: args })),
  };
}
