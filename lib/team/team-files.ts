import { requestError } from "../access/errors.ts";
import type { User } from "../access/types.ts";
import { setBody } from "../definitions/edit-source.ts";
import { workerFormOf } from "../definitions/worker-form.ts";
import { choicesOf, skillsOf, workforceOf } from "./cards.ts";
import type { Target } from "./draft-schema.ts";
import { formOf } from "./forms.ts";
import { preview, readAs } from "./preview.ts";
import { rename } from "./rename.ts";
import { type Services, shelfOf } from "./shelves.ts";
import type { OpenFile, TeamFiles } from "./types.ts";

export function teamFiles(services: Services): TeamFiles {
  const { workspace } = services;
  let lastChange: Promise<unknown> = Promise.resolve();

  /** Changes take turns, so that two cannot both pass the check of a version or of a limit. */
  async function change<Result>(user: User, target: Target, run: () => Promise<Result>): Promise<Result> {
    if (target.kind !== "private" && user.role !== "owner") {
      throw requestError("forbidden", "Only the workspace's owner may change its files. Fork a private copy instead.");
    }
    const result = lastChange.then(run);
    lastChange = result.catch(() => undefined);
    return result;
  }

  async function open(user: User, target: Target): Promise<OpenFile> {
    const { source = "", version } = (await shelfOf(services, user, target).read()) ?? {};
    const broken = version && (await readAs(services, user, target, source)).report.errors.length > 0;
    return { source, version, form: broken ? undefined : formOf(target, source) };
  }

  return {
    open,
    workforce: (user) => workforceOf(services, user),
    skills: (user) => skillsOf(workspace, user),
    choices: (workerId) => choicesOf(workspace, workerId),
    preview: (user, draft) => preview(services, user, draft),
    async fork(user, target) {
      const { source, version, form } = await open(user, target);
      if (!version || !("id" in target)) throw requestError("not_found", "There is no such worker to fork.");
      const team = target.kind === "worker" && workspace.definitions.current().workers.get(target.id)?.teamInstructions;
      if (!team || !form) return { source, form };
      const whole = setBody(source, `${team}\n\n${workerFormOf(source).instructions}`.trim());
      return { source: whole, form: formOf(target, whole) };
    },
    save: (user, draft) =>
      change(user, draft.target, async () => {
        const { target, version } = draft;
        const { source, findings } = await preview(services, user, draft);
        const error = findings.find(({ severity }) => severity === "error");
        if (error) throw requestError("bad_request", `Not saved. ${error.message} ${error.fix ?? ""}`.trim());
        const shelf = shelfOf(services, user, target);
        const conflict = (await shelf.read())?.version !== version;
        if (!conflict) await shelf.write(source, version);
        return { conflict, file: await open(user, target) };
      }),
    rename: (user, target, name) => change(user, target, () => rename(services, user, target, name)),
    remove: (user, target, version) =>
      change(user, target, async () => {
        const shelf = shelfOf(services, user, target);
        const current = await shelf.read();
        if (current?.version === version) await shelf.remove(version);
        else if (current) throw requestError("conflict", "It was changed since you opened it. Look at it again first.");
      }),
  };
}
