import { isDeepStrictEqual } from "node:util";
import { applyChanges, openForForm, unlessEmpty } from "./apply-changes.ts";
import { descriptionOf } from "./description.ts";
import { setBody } from "./edit-source.ts";
import { bindingOf, roundsOf } from "./read-worker.ts";
import { toolNames } from "./tool-lists.ts";
import { ROUTINGS, TAKES, type WorkerForm } from "./worker-form-schema.ts";

/** The form for a WORKER.md, or for a new one if the source is empty. */
export function workerFormOf(source: string): WorkerForm {
  const document = openForForm(source);
  const { fields, body } = document;
  const { active, allowed = null, delegation = null, guidance = null } = bindingOf(fields);
  return {
    description: descriptionOf(document, !document.hasFrontmatter),
    instructions: body,
    flow: fields.choice("flow", ["agent", "coordinator"]) ?? fields.text("flow") ?? "agent",
    model: fields.text("model") ?? "",
    tools: toolNames(fields, "tools") ?? null,
    skills: { active, allowed, delegation, guidance },
    delegates: fields.list("delegates") ?? [],
    takes: fields.choice("takes", TAKES) ?? null,
    routing: fields.choice("routing", ROUTINGS) ?? "judgment",
    fallback: fields.text("fallback") ?? "",
    rounds: roundsOf(fields) ?? 0,
  };
}

function frontmatterOf(form: WorkerForm, skillsAsMap: boolean): object {
  const { active, ...rest } = form.skills;
  const settings = Object.entries(rest).filter(([, value]) => value !== null);
  const list = unlessEmpty(active);
  return {
    description: form.description,
    flow: form.flow === "agent" ? undefined : form.flow,
    model: form.model || undefined,
    tools: form.tools ?? undefined,
    skills: skillsAsMap || settings.length ? { active: list, ...Object.fromEntries(settings) } : list,
    delegates: unlessEmpty(form.delegates),
    takes: form.takes ?? undefined,
    routing: form.routing === "judgment" ? undefined : form.routing,
    fallback: form.fallback || undefined,
    rounds: form.rounds || undefined,
  };
}

/** The source with the form's edits in it. `form` is what `workerFormSchema` gave. */
export function applyWorkerForm(source: string, form: WorkerForm): string {
  const before = workerFormOf(source);
  if (isDeepStrictEqual(before, form)) return source;
  const { fields } = openForForm(source);
  const skillsAsMap = fields.map("skills") !== undefined;
  const written = { ...frontmatterOf(before, skillsAsMap), description: fields.text("description") };
  const edited = applyChanges(source, written, frontmatterOf(form, skillsAsMap));
  return form.instructions === before.instructions ? edited : setBody(edited, form.instructions);
}
