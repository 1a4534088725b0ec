import { dirname, join } from "node:path";
import type { User } from "../access/types.ts";
import { addressOf } from "../definitions/definition-files.ts";
import { teamOf } from "../definitions/locations.ts";
import { readWorker } from "../definitions/read-worker.ts";
import { checkReferences } from "../definitions/references.ts";
import type { Definitions, FileReport, WorkerDefinition } from "../definitions/types.ts";
import { builtInAliases } from "../models/settings-schema.ts";
import { BUILT_IN_KEYS } from "../tools/built-in-keys.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Services } from "./shelves.ts";
import type { Card, Choices, SkillCard, WorkerCard, Workforce } from "./types.ts";

const HINT_LENGTH = 200;

/** Of a private worker. */
export const HIDDEN = {
  message: "The workspace now has a worker with this id, which is used instead.",
  fix: "Fork this one under another name.",
};

function cardsOf({ reports }: Definitions, user: User, kind: FileReport["kind"]): Card[] {
  return reports.flatMap((report) => {
    const target = report.kind === kind && addressOf(report);
    if (!target) return [];
    const { name, description, path, errors, warnings } = report;
    const card = { target, name, description: description.slice(0, 2 * HINT_LENGTH), path, errors, warnings };
    // A problem can name paths on the server, and only the owner can act on it.
    return user.role === "owner" ? card : errors.length > 0 ? [] : { ...card, warnings: [] };
  });
}

function workerCard(card: Card, worker: WorkerDefinition | undefined): WorkerCard {
  const { flow, takes, routing, delegates = [] } = worker ?? {};
  return { ...card, team: teamOf(card.name), flow, takes, routing, delegates };
}

export async function workforceOf({ workspace, store, runtime }: Services, user: User): Promise<Workforce> {
  const definitions = workspace.definitions.reload();
  const roster = new Map((await runtime.roster(user.id)).map((worker) => [worker.id, worker]));
  const own = (await store.privateWorkers.list(user.id)).map((row) => {
    const reading = readWorker({ ...row, path: row.id }, workspace.known);
    const { definition } = reading;
    const report = definition ? checkReferences(reading, roster, definitions.skillsOf(definition)) : reading.report;

    const hidden = definitions.workers.has(row.id) ? [{ ...HIDDEN, line: 1 }] : [];
    const target = { kind: "private", id: row.id } as const;
    return workerCard(
      { ...report, target, errors: [...hidden, ...report.errors] },
      hidden.length ? undefined : definition,
    );
  });
  const shared = cardsOf(definitions, user, "worker").map((card) =>
    workerCard(card, definitions.workers.get(card.name)),
  );
  return { workers: [...shared, ...own], teams: cardsOf(definitions, user, "team") };
}

export function skillsOf(workspace: Workspace, user: User): SkillCard[] {
  const definitions = workspace.definitions.reload();
  const held = new Set([...definitions.workers.values(), anyWorker("")].map(definitions.skillsOf));
  const skills = [...held].flatMap((each) => [...each.values()]);
  const agents = new Map(skills.map((skill) => [skill.folder, skill.agents.map(({ name }) => name)]));
  return cardsOf(definitions, user, "skill")
    .map((card) => ({ ...card, agents: agents.get(dirname(join(workspace.dir, card.path))) ?? [] }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Which skills a worker holds depends on its id alone. */
function anyWorker(id: string): WorkerDefinition {
  const rest = { description: "", instructions: "", flow: "agent", delegates: [], rounds: 0 };
  return { ...rest, id, team: teamOf(id), skills: { active: [] }, takes: "both", routing: "judgment" };
}

export function choicesOf({ catalog, definitions, settings, known }: Workspace, workerId: string): Choices {
  const tools = catalog.current();
  const { aliases } = settings.current();
  const choice = (value: string, hint = ""): { value: string; hint: string } => ({
    value,
    hint: hint.slice(0, HINT_LENGTH),
  });
  return {
    tools: [...new Set([...BUILT_IN_KEYS, ...tools.keys()])].map((key) =>
      choice(key, tools.get(key)?.description ?? "Not offered until it is set up in Settings."),
    ),
    skills: [...definitions.current().skillsOf(anyWorker(workerId)).values()].map(({ name, description }) =>
      choice(name, description),
    ),
    models: [...new Set([...builtInAliases, ...Object.keys(aliases)])].map((name) =>
      choice(name, `Alias of ${aliases[name] ?? "the default model"}`),
    ),
    flows: known.flows.map((flow) => choice(flow)),
    agents: Object.entries(known.agents).map(([name, { description }]) => choice(name, description)),
  };
}
