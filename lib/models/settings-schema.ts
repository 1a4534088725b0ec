import { z } from "zod";

type KnownProvider = { label: string; baseUrl: string; keyVariable?: string; urlVariable?: string; model?: string };

/** In the order in which they supply the default model. Any other name is a server that speaks Chat Completions. */
export const knownProviders: ReadonlyMap<string, KnownProvider> = new Map(
  Object.entries({
    openai: {
      label: "OpenAI",
      baseUrl: "https://api.openai.com/v1",
      keyVariable: "OPENAI_API_KEY",
      urlVariable: "OPENAI_BASE_URL",
      model: "gpt-5.4-mini",
    },
    anthropic: {
      label: "Anthropic",
      baseUrl: "https://api.anthropic.com/v1",
      keyVariable: "ANTHROPIC_API_KEY",
      model: "claude-sonnet-4-6",
    },
    google: {
      label: "Google",
      baseUrl: "https://generativelanguage.googleapis.com/v1beta",
      keyVariable: "GOOGLE_GENERATIVE_AI_API_KEY",
      model: "gemini-3.5-flash",
    },
    openrouter: {
      label: "OpenRouter",
      baseUrl: "https://openrouter.ai/api/v1",
      keyVariable: "OPENROUTER_API_KEY",
      model: "openai/gpt-5.4-mini",
    },
    ollama: { label: "Ollama", baseUrl: "http://127.0.0.1:11434", urlVariable: "OLLAMA_BASE_URL" },
  }),
);

export const builtInAliases: readonly string[] = ["sonnet", "opus", "haiku"];
export const defaultBudget = { tokens: 2_000_000, usd: 5, calls: 2_000 };

const pasted = z.string().overwrite((text) => text.trim().replace(/^(["'])(.*)\1$/, "$2"));
const apiKey = pasted.regex(/^[!-~]+$/, "A key is one word of plain ASCII. Copy it again.");
const baseUrl = pasted
  .overwrite((url) => url.replace(/(\/chat\/completions)?\/*$/, ""))
  .refine(
    (url) => /^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/i.test(url) && URL.canParse(url),
    "Give an address such as http://localhost:8000/v1, with no password or query in it.",
  );
const modelName = pasted.min(1).max(300);
const count = z.number().int().positive();
const providerName = z.string().regex(/^[a-z][a-z0-9_-]{0,39}$/, "Use lower-case letters, digits, - and _.");

export const providerSchema = z.strictObject({
  apiKey: apiKey.optional(),
  baseUrl: baseUrl.optional(),
  maxInFlight: count.optional(),
  contextTokens: count.optional(),
  seesImages: z.boolean().optional(),
  /** The server at `baseUrl` speaks OpenAI's Responses API rather than Chat Completions. */
  responsesApi: z.boolean().optional(),
});
export type ProviderSettings = z.infer<typeof providerSchema>;

const budgetSchema = z.strictObject({ tokens: count, usd: z.number().positive(), calls: count });
const idleSeconds = z.number().positive().max(86_400);
export const searchSchema = z.strictObject({
  provider: z.enum(["tavily", "brave", "searxng"]),
  apiKey: apiKey.optional(),
  baseUrl: baseUrl.optional(),
});
const privateHosts = z.array(pasted.toLowerCase().min(1)).max(200);
const folders = z
  .array(z.strictObject({ name: pasted.regex(/^[^/\\:]+$/, "Give a name without / \\ or :"), path: pasted.min(1) }))
  .max(200)
  .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "Two folders have the same name.");

/** The file. It holds only what was chosen, so a default can change under it. */
export const storedSettingsSchema = z.strictObject({
  providers: z.record(providerName, providerSchema).default({}),
  defaultModel: modelName.optional(),
  aliases: z.record(z.string(), modelName).default({}),
  idleSeconds: idleSeconds.optional(),
  budget: budgetSchema.partial().default({}),
  search: searchSchema.optional(),
  privateHosts: privateHosts.default([]),
  folders: folders.default([]),
});
export type StoredSettings = z.infer<typeof storedSettingsSchema>;

/** The settings in force: the file under the environment. It holds keys, so it stays on the server. */
export type Settings = Omit<StoredSettings, "budget"> & { budget: z.infer<typeof budgetSchema> };
export type ModelSettings = Pick<Settings, "providers"> &
  Partial<Pick<Settings, "defaultModel" | "aliases" | "idleSeconds" | "search">>;

type Clearable<T> = { [K in keyof T]?: T[K] | null };

/** What is left out stays. `null` or an empty string clears a value, and a list replaces the list. */
export type SettingsPatch = Clearable<
  Omit<StoredSettings, "providers" | "aliases" | "budget" | "search"> & {
    providers: Record<string, Clearable<ProviderSettings> | null>;
    aliases: Record<string, string | null>;
    budget: Clearable<Settings["budget"]>;
    search: Clearable<z.infer<typeof searchSchema>>;
  }
>;

export type ProviderView = Omit<ProviderSettings, "apiKey"> & {
  name: string;
  label: string;
  connected: boolean;
  hasKey: boolean;
};

/** The settings without their keys, for the browser. */
export type SettingsView = Omit<Settings, "providers" | "search"> & {
  providers: ProviderView[];
  search?: Omit<z.infer<typeof searchSchema>, "apiKey"> & { hasKey: boolean };
  /** From a path such as `providers.openai.apiKey`, `defaultModel` or `search` to the variable that fixes it. */
  fixed: Record<string, string>;
  /** Set while the file is damaged. The last good settings stay in force. */
  problem?: string;
};

export function isConnected(name: string, provider: ProviderSettings | undefined): boolean {
  return Boolean(provider?.baseUrl ?? (knownProviders.has(name) && provider?.apiKey));
}

export function providerLabel(name: string): string {
  return knownProviders.get(name)?.label ?? name;
}
