import { workerIdSchema } from "./address-schema.ts";
import { descriptionOf } from "./description.ts";
import type { Fields } from "./fields.ts";
import { warnOfForeignFeatures } from "./foreign-features.ts";
import { BINDING_KEYS, WORKER_KEYS } from "./keys.ts";
import type { Known } from "./known.ts";
import { MAX_DELEGATES, MAX_ROUNDS } from "./limits.ts";
import { badWorkerName, teamOf, workerFolder } from "./locations.ts";
import { type Reading, readDocument } from "./read-document.ts";
import { quote } from "./suggest.ts";
import { toolKeys } from "./tool-lists.ts";
import type { SkillBinding, WorkerDefinition } from "./types.ts";
import { ROUTINGS, TAKES } from "./worker-form-schema.ts";

export type WorkerReading = Reading<WorkerDefinition> & {
  /** Where the file names other files, for `checkReferences`. */
  lines: { delegates: number; skills: number };
};

export function bindingOf(fields: Fields): SkillBinding {
  const binding = fields.map("skills");
  if (!binding) return { active: fields.list("skills") ?? [] };
  binding.checkKeys(BINDING_KEYS, true);
  return {
    active: binding.list("active") ?? [],
    allowed: binding.list("allowed"),
    delegation: binding.flag("delegation"),
    guidance: binding.flag("guidance"),
  };
}

export function roundsOf(fields: Fields): number | undefined {
  const typed = fields.text("rounds");
  if (typed === undefined) return undefined;
  const rounds = Number(typed);
  if (Number.isInteger(rounds) && rounds >= 0 && rounds <= MAX_ROUNDS) return rounds;
  return fields.error("rounds", `rounds cannot be ${quote(typed)}.`, `Use a whole number from 0 to ${MAX_ROUNDS}.`);
}

function delegatesOf(fields: Fields): Pick<WorkerDefinition, "delegates" | "fallback"> {
  const delegates = fields.list("delegates") ?? [];
  if (delegates.length > MAX_DELEGATES) {
    const message = `There are ${delegates.length} delegates, and a worker can have ${MAX_DELEGATES}.`;
    fields.error("delegates", message, "Put some of them under a lead, and delegate to the lead.");
  }
  const fallback = fields.text("fallback");
  if (fallback === undefined || delegates.includes(fallback)) return { delegates, fallback };
  fields.error("fallback", `The fallback ${quote(fallback)} is not one of the delegates.`, "Add it to delegates.");
  return { delegates };
}

function routingOf(fields: Fields, flow: string): Pick<WorkerDefinition, "routing" | "rounds" | "takes"> {
  for (const key of ["routing", "fallback", "rounds"]) {
    if (flow !== "agent" || fields.raw(key) === undefined) continue;
    fields.warn(key, `${key} has no effect on the agent flow.`, "Add flow: coordinator, or remove it.");
  }
  const routing = fields.choice("routing", ROUTINGS) ?? "judgment";
  const onlyRoutes = flow === "coordinator" && routing !== "judgment";
  const takes = fields.choice("takes", TAKES) ?? (onlyRoutes ? "posts" : "both");
  return { routing, takes, rounds: roundsOf(fields) ?? 0 };
}

export function readWorker(
  { id, source, path = `${workerFolder(id)}/WORKER.md` }: { id: string; source: string; path?: string },
  known: Known,
): WorkerReading {
  const lines = { delegates: 1, skills: 1 };
  const reading = readDocument({ path, kind: "worker", name: id }, source, (document) => {
    const { fields, body } = document;
    if (!workerIdSchema.safeParse(id).success) throw badWorkerName(id);
    fields.checkKeys(WORKER_KEYS);
    if (fields.mentions("allowed-tools")) {
      fields.warn("allowed-tools", "allowed-tools has no effect in a worker.", "Rename it tools.");
    }
    warnOfForeignFeatures(document);
    Object.assign(lines, { delegates: fields.line("delegates"), skills: fields.line("skills") });
    const flow = fields.choice("flow", [...new Set(["agent", "coordinator", ...known.flows])]) ?? "agent";
    return {
      id,
      team: teamOf(id),
      description: descriptionOf(document, !document.hasFrontmatter),
      instructions: body,
      flow,
      model: fields.text("model"),
      tools: toolKeys(fields, "tools", known.tools),
      skills: bindingOf(fields),
      ...delegatesOf(fields),
      ...routingOf(fields, flow),
    };
  });
  return { ...reading, lines };
}
