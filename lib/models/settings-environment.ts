import type { z } from "zod";
import {
  defaultBudget,
  knownProviders,
  providerSchema,
  type Settings,
  type StoredSettings,
  searchSchema,
} from "./settings-schema.ts";

export type Environment = Record<string, string | undefined>;
export type SettingsInForce = { settings: Settings; fixed: Record<string, string> };

const searchVariables = [
  { provider: "tavily", variable: "TAVILY_API_KEY", field: "apiKey" },
  { provider: "brave", variable: "BRAVE_API_KEY", field: "apiKey" },
  { provider: "searxng", variable: "SEARXNG_URL", field: "baseUrl" },
] as const;

export function settingsError(message: string): Error {
  return Object.assign(new Error(message), { code: "bad_settings" });
}

/** Lays the environment over the file. A key goes only to the address that it was given with. */
export function applyEnvironment(stored: StoredSettings, env: Environment): SettingsInForce {
  const providers = { ...stored.providers };
  const settings: Settings = { ...stored, providers, budget: { ...defaultBudget, ...stored.budget } };
  const fixed: Record<string, string> = {};

  function read(variable: string | undefined, schema: z.ZodType<string | undefined>): string | undefined {
    if (!variable || !env[variable]?.trim()) return undefined;
    const parsed = schema.safeParse(env[variable]);
    if (!parsed.success) throw settingsError(`${variable} is not usable. ${parsed.error.issues[0]?.message}`);
    return parsed.data;
  }

  for (const [name, { keyVariable, urlVariable }] of knownProviders) {
    const apiKey = read(keyVariable, providerSchema.shape.apiKey);
    const baseUrl = read(urlVariable, providerSchema.shape.baseUrl);
    const variable = baseUrl ? urlVariable : apiKey && keyVariable;
    if (!variable) continue;
    const own = providers[name];
    providers[name] = { ...own, baseUrl, apiKey: apiKey ?? (own?.baseUrl === baseUrl ? own?.apiKey : undefined) };
    fixed[`providers.${name}.baseUrl`] = variable;
    if (apiKey && keyVariable) fixed[`providers.${name}.apiKey`] = keyVariable;
  }

  if (env.MUSTER_MODEL?.trim()) {
    settings.defaultModel = env.MUSTER_MODEL.trim();
    fixed.defaultModel = "MUSTER_MODEL";
  }

  const offered = searchVariables.filter(({ variable }) => env[variable]?.trim());
  const search = offered.find(({ provider }) => provider === stored.search?.provider) ?? offered[0];
  if (search) {
    const { provider, variable, field } = search;
    settings.search = { provider, [field]: read(variable, searchSchema.shape[field]) };
    fixed.search = variable;
  }
  return { settings, fixed };
}
