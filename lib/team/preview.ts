import { dirname, join } from "node:path";
import type { User } from "../access/types.ts";
import { pathOf } from "../definitions/definition-files.ts";
import { readPromptFile } from "../definitions/read-agents.ts";
import { type Document, readDocument } from "../definitions/read-document.ts";
import { readSkill } from "../definitions/read-skill.ts";
import { readTeam } from "../definitions/read-team.ts";
import { readWorker } from "../definitions/read-worker.ts";
import { checkReferences } from "../definitions/references.ts";
import type { FileReport } from "../definitions/types.ts";
import { HIDDEN } from "./cards.ts";
import type { Draft, Target } from "./draft-schema.ts";
import { applyForm, fieldFinder, formOf } from "./forms.ts";
import { modelProblem } from "./model-problem.ts";
import { explained, type Services, shelfOf } from "./shelves.ts";
import { taskToolsOf } from "./task-tools.ts";
import type { Finding, Preview, TaskTools } from "./types.ts";

type Reading = { report: FileReport; taskTools?: TaskTools };

/** Reads a text as if it were saved at the target, with the readers that load the workspace. */
export async function readAs(services: Services, user: User, target: Target, source: string): Promise<Reading> {
  const { dir, known, definitions } = services.workspace;
  const path = target.kind === "private" ? "WORKER.md" : explained(() => pathOf(dir, target));
  if (target.kind === "team") return readTeam({ name: target.name, source, path });
  if (target.kind === "prompt") {
    const read = (document: Document): { description: string } => ({
      ...readPromptFile(document, known),
      description: "",
    });
    return readDocument({ path, kind: "skill", name: target.name }, source, read);
  }
  if (target.kind === "skill")
    return readSkill({ name: target.name, source, path, folder: dirname(join(dir, path)) }, known);
  const reading = readWorker({ id: target.id, source, path }, known);
  const worker = reading.definition;
  if (!worker) return reading;
  const roster = new Map([...(await services.runtime.roster(user.id)), worker].map((each) => [each.id, each]));
  const held = definitions.current().skillsOf(worker);
  return { report: checkReferences(reading, roster, held), taskTools: taskToolsOf(worker, roster, held) };
}

/** Why a new file cannot have this name. Ids that differ only in case would share a folder on some disks. */
export async function whyTaken(services: Services, user: User, target: Target): Promise<string | undefined> {
  if (target.kind === "team" || target.kind === "prompt") return undefined;
  if (target.kind === "skill")
    return (await shelfOf(services, user, target).read()) && "That folder has a skill of this name.";
  const same = (id: string): boolean => id.toLowerCase() === target.id.toLowerCase();
  const { reports } = services.workspace.definitions.current();
  if (reports.some(({ kind, name }) => kind === "worker" && same(name)))
    return "The workspace has a worker with this id.";
  const own = await services.store.privateWorkers.list(user.id);
  return own.some(({ id }) => same(id)) ? "You have a private worker with this id." : undefined;
}

export async function preview(services: Services, user: User, draft: Draft): Promise<Preview> {
  const { target } = draft;
  const { source, findings } = applyForm(draft);
  const whole = findings.length === 0;
  const { report, taskTools } = await readAs(services, user, target, source);
  const form = formOf(target, source);
  const fieldAt = form && fieldFinder(source);
  for (const [severity, problems] of [
    ["error", report.errors],
    ["warning", report.warnings],
  ] as const) {
    findings.push(...problems.map((problem): Finding => ({ ...problem, severity, field: fieldAt?.(problem.line) })));
  }
  if (form && "model" in form && form.model) {
    const message = modelProblem(services.workspace, form.model);
    if (message) findings.push({ severity: "warning", message, field: "model" });
  }
  if (draft.version && target.kind === "private" && services.workspace.definitions.current().workers.has(target.id)) {
    findings.push({ ...HIDDEN, severity: "warning" });
  }
  const taken = !draft.version && (await whyTaken(services, user, target));
  if (taken) findings.unshift({ severity: "error", message: taken, fix: "Choose another name.", field: "name" });
  return { path: report.path, source, whole, form, findings, taskTools };
}
