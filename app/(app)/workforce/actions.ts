"use server";

import { z } from "zod";
import { guardedAction } from "@/lib/access/guard.ts";
import { draftSchema, targetSchema } from "@/lib/team/draft-schema.ts";

// Any user may call these: the service refuses a member who would change a file of the workspace.

export const listWorkforce = guardedAction(z.null(), (_, { app, user }) => app.team.workforce(user));

export const listSkills = guardedAction(z.null(), async (_, { app, user }) => app.team.skills(user));

export const listChoices = guardedAction(z.string().max(200), async (workerId, { app }) => app.team.choices(workerId));

export const openFile = guardedAction(targetSchema, (target, { app, user }) => app.team.open(user, target));

export const forkFile = guardedAction(targetSchema, (target, { app, user }) => app.team.fork(user, target));

export const previewFile = guardedAction(draftSchema, (draft, { app, user }) => app.team.preview(user, draft));

export const saveFile = guardedAction(draftSchema, (draft, { app, user }) => app.team.save(user, draft));

export const renameFile = guardedAction(
  z.object({ target: targetSchema, name: z.string() }),
  ({ target, name }, { app, user }) => app.team.rename(user, target, name),
);

export const removeFile = guardedAction(
  z.object({ target: targetSchema, version: z.string() }),
  ({ target, version }, { app, user }) => app.team.remove(user, target, version),
);
