import { usableSkills } from "../definitions/activation.ts";
import type { SkillDefinition, WorkerDefinition } from "../definitions/types.ts";
import { whyUnavailable } from "../delegation/delegates.ts";
import type { TaskTools } from "./types.ts";

const MAX_NAMED = 4;

function named(names: string[]): string {
  const more = names.length > MAX_NAMED + 1 ? [`${names.length - MAX_NAMED} more`] : names.slice(MAX_NAMED);
  return new Intl.ListFormat("en-GB").format([...names.slice(0, MAX_NAMED), ...more]);
}

/** Whether a worker's model is offered the task tools, with the reasons in words. */
export function taskToolsOf(
  worker: WorkerDefinition,
  roster: ReadonlyMap<string, WorkerDefinition>,
  held: ReadonlyMap<string, SkillDefinition>,
): TaskTools {
  const { active, delegation } = worker.skills;
  const takers = worker.delegates.filter((id) => !whyUnavailable(roster.get(id), "tasks"));
  const teams = delegation === false ? [] : usableSkills(held, worker.skills).filter(({ agents }) => agents.length);
  const always = teams.flatMap(({ name }) => (active.includes(name) ? name : []));
  const builtIn = worker.flow === "agent" || worker.flow === "coordinator";

  const yes: string[] = [];
  const sometimes: string[] = [];
  if (takers.length > 0 && builtIn) yes.push(`It can file tasks for ${named(takers)}.`);
  else if (takers.length > 0)
    sometimes.push(`It can file tasks for ${named(takers)} if the ${worker.flow} flow uses a session board.`);
  if (always.length > 0)
    yes.push(`It always has the agents of the ${named(always)} skill${always.length > 1 ? "s" : ""}.`);
  else if (delegation) yes.push("Its skill board is always on.");
  else if (teams.length > 0) {
    sometimes.push(`It gets a board while a skill with agents is active: ${named(teams.map(({ name }) => name))}.`);
  }

  const others = worker.delegates.filter((id) => !takers.includes(id));
  const absent = others.filter((id) => !roster.has(id));
  const posting = others.filter((id) => roster.has(id));
  const no: string[] = [];
  if (posting.length > 0) no.push(`${named(posting)} ${posting.length > 1 ? "take" : "takes"} posts only.`);
  if (absent.length > 0) no.push(`${named(absent)} ${absent.length > 1 ? "are" : "is"} not on the roster.`);
  if (yes.length > 0) return { gets: "yes", reasons: [...yes, ...no] };
  if (worker.delegates.length === 0) no.push("It has no delegates.");
  if (sometimes.length > 0) return { gets: "sometimes", reasons: [...no, ...sometimes] };
  return {
    gets: "no",
    reasons: [...no, delegation === false ? "Its skill board is off." : "None of its skills has agents."],
  };
}
