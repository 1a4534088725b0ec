import { z } from "zod";
import { matchName } from "../board/assignee.ts";
import { firstWords } from "../board/board.ts";
import { activateSkills, loadableSkills, withArguments } from "../definitions/activation.ts";
import { listSkillFiles, readSkillFile } from "../definitions/skill-files.ts";
import type { SkillDefinition } from "../definitions/types.ts";
import { skillPlace } from "../delegation/desk.ts";
import { skillBoardGuidance } from "../delegation/guidance.ts";
import { callableTool } from "../delegation/tool-task.ts";
import { isRequest } from "../journal/lookup.ts";
import { fairLimit } from "../turn/excerpt.ts";
import { engineTool, messageOfError, type TurnTool } from "../turn/turn-tool.ts";
import type { Contribution, FlowContext, FlowHost } from "./flow.ts";
import { type ActivatedSkill, teamOf, toolKeysOf } from "./skill-team.ts";

/** The characters that descriptions of skills not yet loaded may take up. */
const MENU_BUDGET = 16_000;

/** What a worker's own file brings to a step: its tools, its active skills, and a board if one of them delegates. */
export function skillsCapability(context: FlowContext): Contribution {
  const { worker } = context;
  const { host, session, skills } = context.engine;
  const active = activeSkills(context);
  const loadable = loadableSkills(skills, worker.skills);
  const withFiles = active.map(({ skill }) => skill).filter((skill) => filesOf(skill).length > 0);
  const team = teamOf(host, worker, active);
  const place = team && skillPlace(host, session, team);

  const tools = catalogTools(host, toolKeysOf(host, worker, active));
  const instructions = active.map(instructionsOf);
  if (loadable.length > 0) {
    tools.push(["loadSkill", loadSkillTool(host, loadable)]);
    instructions.unshift(menuOf(loadable));
  }
  if (withFiles.length > 0) tools.push(["readSkillFile", readSkillFileTool(withFiles)]);
  if (place && worker.skills.guidance !== false) instructions.push(skillBoardGuidance(place));
  return { instructions, tools, place };
}

export function catalogTools(host: FlowHost, keys: readonly string[]): [string, TurnTool][] {
  return keys.flatMap((key): [string, TurnTool][] => {
    const tool = callableTool(host, key);
    return tool ? [[key, tool]] : [];
  });
}

/** A turn that only news has woken goes on with the skills of the last request. */
function activeSkills({ worker, engine: { session, skills: held } }: FlowContext): ActivatedSkill[] {
  const heard = session.turn?.heard.filter(isRequest) ?? [];
  const messages = heard.length > 0 ? heard.map(({ text }) => text) : [session.history.findLast(isRequest)?.text ?? ""];
  const loaded = (session.turn?.skills ?? []).flatMap(({ name, arguments: args }) => {
    const skill = held.get(name);
    return skill ? [{ skill, arguments: args }] : [];
  });
  const woken = messages.flatMap((message) => activateSkills({ held, binding: worker.skills, message }).active);
  const byName = new Map<string, ActivatedSkill>();
  for (const each of [...woken, ...loaded]) if (!byName.has(each.skill.name)) byName.set(each.skill.name, each);
  return [...byName.values()];
}

const listings = new WeakMap<SkillDefinition, string[]>();

function filesOf(skill: SkillDefinition): string[] {
  const files = listings.get(skill) ?? listSkillFiles(skill);
  listings.set(skill, files);
  return files;
}

function instructionsOf({ skill, arguments: args }: ActivatedSkill): string {
  const files = filesOf(skill);
  const note =
    files.length > 0
      ? `\n\nThese files are part of its instructions, and readSkillFile reads them: ${files.join(", ")}`
      : "";
  return `## Active skill: ${skill.name}\n${withArguments(skill.body, args)}${note}`;
}

function menuOf(skills: readonly SkillDefinition[]): string {
  const limit = Math.max(
    40,
    fairLimit(
      skills.map(({ description }) => description.length),
      MENU_BUDGET,
    ),
  );
  const lines = skills.map(
    ({ name, description }) => `- ${name}: ${firstWords(description.replace(/\s+/g, " "), Math.min(limit, 1024))}`,
  );
  return `## Skills\nWhen one of these fits the request and is not active below, call loadSkill first.\n${lines.join("\n")}`;
}

const loadInput = z.object({ name: z.string(), arguments: z.string().optional() });

function loadSkillTool(host: FlowHost, loadable: readonly SkillDefinition[]): TurnTool {
  const description =
    "Make a skill active for this turn. arguments: what it should work on, if not the user's message.";
  return engineTool(description, loadInput, (input, { session }) => {
    const names = loadable.map((skill) => skill.name);
    const name = matchName(names, input.name.replace(/^\s*\//, ""));
    if (!name)
      return {
        ok: false,
        error: `unknown_skill: no skill "${input.name}" can be loaded. Available: ${names.join(", ")}.`,
      };
    const args = input.arguments ?? session.history.findLast(isRequest)?.text ?? "";
    host.emit({ type: "skill-activated", sessionId: session.id, name, arguments: args });
    return { ok: true, hint: "Its instructions are in your system prompt until this turn ends. Follow them." };
  });
}

const readInput = z.object({ skill: z.string().optional(), path: z.string() });

function readSkillFileTool(skills: readonly SkillDefinition[]): TurnTool {
  return engineTool("Read a file of an active skill.", readInput, ({ skill: name, path }) => {
    const skill =
      skills.find((each) => (name ? each.name === name : filesOf(each).includes(path))) ??
      (name ? undefined : skills[0]);
    if (!skill) return { ok: false, error: `unknown_skill: "${name}" is not an active skill with files.` };
    try {
      return { output: readSkillFile(skill, path) };
    } catch (error) {
      return { error: messageOfError(error) };
    }
  });
}
