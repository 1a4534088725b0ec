import { tool } from "ai";
import { z } from "zod";
import type { Definitions, SkillDefinition, WorkerDefinition } from "../../lib/definitions/types.ts";
import { goalSeekLoop } from "../../lib/library/goal-seek-loop.ts";
import type { Models } from "../../lib/models/types.ts";
import { parseConfig } from "../../lib/runtime/config.ts";
import type { Environment } from "../../lib/runtime/environment.ts";
import { wire } from "../../lib/runtime/wiring.ts";
import type { Dice } from "./dice.ts";

export const WORKERS = ["boss", "lead", "coder", "desk"];
export const SKILL_ASSIGNEES = ["scout", "planner", "stamp", "gated"];

const agent = { description: "An agent", prompt: "Help.", visibility: { client: true, history: false } };
const crew: SkillDefinition = {
  name: "crew",
  description: "A crew",
  body: "Plan.",
  keywords: [],
  modelInvocable: false,
  agents: [
    { ...agent, name: "scout", tools: ["stamp", "gated"], visibility: { client: true, history: true } },
    { ...agent, name: "planner", tools: ["taskTools"] },
  ],
};
const noInput = z.object({});
const loop = goalSeekLoop({
  name: "loop",
  seed: [{ goal: "Draft" }],
  maxIterations: 2,
  judge: () => ({ decision: "replan", tasks: [{ goal: "Redraft" }] }),
});

/** Workers that list each other, with routings and limits drawn from the seed. Both tools run `effect`. */
export function drawEnvironment(dice: Dice, models: Models, effect: (callId: string) => Promise<string>): Environment {
  const worker = (id: string, fields: Partial<WorkerDefinition>): [string, WorkerDefinition] => [
    id,
    {
      id,
      description: id,
      instructions: "",
      flow: "agent",
      takes: "both",
      routing: "judgment",
      rounds: 0,
      delegates: [],
      tools: ["stamp", "gated", "loop"],
      skills: { active: dice.percent(35) ? ["crew"] : [] },
      ...fields,
    },
  ];
  const fixed = ["best-fit", "round-robin", "everyone"] as const;
  const workers = new Map([
    worker("boss", {
      flow: "coordinator",
      routing: dice.percent(80) ? "judgment" : dice.pick(fixed),
      rounds: dice.below(2),
      delegates: dice.percent(40) ? ["lead"] : ["lead", "coder", "desk"],
    }),
    worker("lead", { delegates: dice.percent(50) ? ["lead"] : ["lead", "coder", "boss"] }),
    worker("coder", {}),
    worker("desk", {
      flow: "coordinator",
      routing: dice.pick(fixed),
      rounds: dice.below(3),
      takes: dice.pick(["posts", "both"]),
      delegates: ["coder", dice.pick(["lead", "boss"])],
      fallback: dice.pick(["coder", undefined]),
    }),
  ]);
  const skills = new Map([["crew", crew]]);
  const definitions: Definitions = { workers, skillsOf: () => skills, reports: [] };
  const execute = (_input: unknown, { toolCallId }: { toolCallId: string }) => effect(toolCallId);
  const { custom, ...wiring } = wire(
    parseConfig({
      tools: {
        stamp: tool({ inputSchema: noInput, execute }),
        gated: tool({ inputSchema: noInput, execute, needsApproval: true }),
        loop,
      },
      limits: { taskChainLimit: dice.pick([2, 6, 100]) },
    }),
  );
  const catalog = new Map(Object.entries(custom));
  const budget = { tokens: 1e9, usd: 1e9, calls: dice.pick([6, 20, 2000, 2000]) };
  return {
    ...wiring,
    models,
    budget: () => budget,
    catalog: { current: () => catalog },
    definitions: { current: () => definitions, reload: () => definitions },
  };
}
