import { dirname, join } from "node:path";
import { requestError } from "../access/errors.ts";
import type { User } from "../access/types.ts";
import { openForForm } from "../definitions/apply-changes.ts";
import { moveDefinitionFolder, pathOf } from "../definitions/definition-files.ts";
import { setValue } from "../definitions/edit-source.ts";
import type { WorkerDefinition } from "../definitions/types.ts";
import { applyWorkerForm, workerFormOf } from "../definitions/worker-form.ts";
import type { WorkerForm } from "../definitions/worker-form-schema.ts";
import { isProse, renamed, type Target, targetSchema } from "./draft-schema.ts";
import { whyTaken } from "./preview.ts";
import { explained, type Services, shelfOf } from "./shelves.ts";

type Edit = { target: Target; source: string; version: string };

/** Renames a worker or a skill, and has the workers on the user's roster that name it follow. */
export async function rename(services: Services, user: User, from: Target, name: string): Promise<Target> {
  if (isProse(from)) throw requestError("bad_request", "Only a worker or a skill can be renamed.");
  const { data: to, error } = targetSchema.safeParse(renamed(from, name));
  if (!to) throw requestError("bad_request", error.issues[0]?.message ?? "That is not a valid name.");
  const shelf = shelfOf(services, user, from);
  const file = await shelf.read();
  if (!file) throw requestError("not_found", "It has been renamed or deleted since you opened it.");
  const taken = await whyTaken(services, user, to);
  if (taken) throw requestError("conflict", `${taken} Choose another name.`);

  // All is worked out before anything is written, so that a file which cannot be edited stops the whole.
  const edits = await followers(services, user, from, name);
  if (from.kind === "skill" && explained(() => openForForm(file.source)).fields.text("name") === from.name) {
    edits.push({ target: to, source: explained(() => setValue(file.source, ["name"], name)), version: file.version });
  }
  if (from.kind === "private" || to.kind === "private") {
    await shelfOf(services, user, to).write(file.source, file.version);
    await shelf.remove(file.version);
  } else {
    explained(() => moveDefinitionFolder(services.workspace.dir, from, to));
    services.workspace.definitions.reload();
  }
  for (const { target, source, version } of edits) await shelfOf(services, user, target).write(source, version);
  return to;
}

async function followers(services: Services, user: User, from: Target, name: string): Promise<Edit[]> {
  const { dir, definitions } = services.workspace;
  const { workers, skillsOf } = definitions.reload();
  const old = "id" in from ? from.id : from.name;
  const swap = (each: string): string => (each === old ? name : each);

  function namesIt(worker: WorkerDefinition): boolean {
    // A private worker's new name goes into no shared file, and none follow it if a file has taken its id.
    if (from.kind === "private" && (workers.has(worker.id) || workers.has(old))) return false;
    if (from.kind !== "skill") return worker.delegates.includes(old);
    const { active, allowed = [] } = worker.skills;
    return (
      [...active, ...allowed].includes(old) &&
      skillsOf(worker).get(old)?.folder === dirname(join(dir, pathOf(dir, from)))
    );
  }
  function follow(form: WorkerForm): WorkerForm {
    const { delegates, fallback, skills } = form;
    if (from.kind !== "skill") return { ...form, delegates: delegates.map(swap), fallback: swap(fallback) };
    return {
      ...form,
      skills: { ...skills, active: skills.active.map(swap), allowed: skills.allowed?.map(swap) ?? null },
    };
  }

  const edits: Edit[] = [];
  for (const { id } of (await services.runtime.roster(user.id)).filter(namesIt)) {
    const target: Target = { kind: workers.has(id) ? "worker" : "private", id };
    const file = await shelfOf(services, user, target).read();
    if (!file) continue;
    const source = explained(() => applyWorkerForm(file.source, follow(workerFormOf(file.source))));
    edits.push({ target: from.kind === "skill" ? target : renamed(target, swap(id)), source, version: file.version });
  }
  return edits;
}
