import type { z } from "zod";
import { settingsError } from "./settings-environment.ts";
import {
  knownProviders,
  type ProviderSettings,
  type Settings,
  type SettingsPatch,
  type StoredSettings,
  storedSettingsSchema,
} from "./settings-schema.ts";

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map((issue) => {
      const message = (issue.code === "invalid_key" ? issue.issues[0] : issue)?.message;
      return issue.path.length > 0 ? `${issue.path.join(".")}: ${message}` : message;
    })
    .join("; ");
}

/** The file after a change. A stored key never follows its provider to a new address. */
export function applyPatch(stored: StoredSettings, inForce: Settings, patch: SettingsPatch): StoredSettings {
  const parsed = storedSettingsSchema.safeParse(merge(stored, patch, 3));
  if (!parsed.success) throw settingsError(describeIssues(parsed.error));
  const next = parsed.data;
  for (const [name, provider] of Object.entries(next.providers)) {
    const given = patch.providers?.[name];
    if (!given) continue;
    // A key typed while the environment sets the address belongs to that address.
    const address = inForce.providers[name]?.baseUrl;
    if (given.apiKey && given.baseUrl === undefined && address) provider.baseUrl = address;
    if (!given.apiKey && addressOf(name, provider) !== addressOf(name, stored.providers[name])) delete provider.apiKey;
    if (!addressOf(name, provider)) throw settingsError(`providers.${name}.baseUrl: Give the server's address.`);
  }
  const { search } = next;
  if (search) {
    const moved = search.provider !== stored.search?.provider || search.baseUrl !== stored.search.baseUrl;
    if (moved && !patch.search?.apiKey) delete search.apiKey;
  }
  return next;
}

function addressOf(name: string, provider: ProviderSettings | undefined): string | undefined {
  return provider?.baseUrl ?? knownProviders.get(name)?.baseUrl;
}

function merge(base: unknown, patch: unknown, depth: number): unknown {
  if (depth === 0 || typeof patch !== "object" || patch === null || Array.isArray(patch)) return patch;
  const merged = new Map<string, unknown>(Object.entries(base ?? {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null || value === "") merged.delete(key);
    else if (value !== undefined) merged.set(key, merge(merged.get(key), value, depth - 1));
  }
  return Object.fromEntries(merged);
}
