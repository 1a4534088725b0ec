"use server";

import { z } from "zod";
import { ownerAction } from "@/lib/access/guard.ts";
import type { SettingsPatch } from "@/lib/models/settings-schema.ts";

/** The settings check a patch themselves, once it is laid over what they hold. */
const patchSchema = z.custom<SettingsPatch>((patch) => z.looseObject({}).safeParse(patch).success, "must be an object");
const providerSchema = z.string().max(40);

export const readSettings = ownerAction(z.null(), async (_, { app }) => app.team.settings());

export const changeSettings = ownerAction(patchSchema, async (patch, { app }) => app.team.changeSettings(patch));

export const listModels = ownerAction(providerSchema, (provider, { app }) => app.team.listModels(provider));

export const testProvider = ownerAction(providerSchema, (provider, { app }) => app.team.testProvider(provider));

/** The owner's own, this calendar month in UTC. */
export const readSpending = ownerAction(z.null(), (_, { app, user }) =>
  app.store.conversations.spent(user.id, new Date().toISOString().slice(0, 7)),
);
