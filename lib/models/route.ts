import type { LanguageModelV3 } from "@ai-sdk/provider";
import {
  builtInAliases,
  isConnected,
  knownProviders,
  type ModelSettings,
  type ProviderSettings,
  providerLabel,
} from "./settings-schema.ts";
import type { StepFailure } from "./types.ts";

export type Endpoint = ProviderSettings & {
  provider: string;
  baseUrl: string;
  wire: "chat" | "responses" | "anthropic" | "google";
};

/** Where a model's calls go: to an endpoint that we connect to, or to an instance that the app made. */
export type Route = { id: string; provider: string; modelId: string } & (
  | { endpoint: Endpoint; instance?: never }
  | { instance: LanguageModelV3; endpoint?: never }
);
export type NoRoute = { id: string; failure: StepFailure; message: string };
export type NamedModels = ReadonlyMap<string, string | LanguageModelV3>;

export function endpointOf(provider: string, settings: ModelSettings): Endpoint | undefined {
  const own = settings.providers[provider];
  const address = own?.baseUrl ?? knownProviders.get(provider)?.baseUrl;
  if (!own || !address || !isConnected(provider, own)) return undefined;
  const baseUrl = provider === "ollama" ? address.replace(/(\/api|\/v1)?$/, "/v1") : address;
  if (provider === "anthropic" || provider === "google") return { ...own, provider, baseUrl, wire: provider };
  const responses = own.responsesApi || (provider === "openai" && !own.baseUrl);
  return { ...own, provider, baseUrl, wire: responses ? "responses" : "chat" };
}

export function howToConnect(provider: string): string {
  const known = knownProviders.get(provider);
  return known
    ? `${known.label} is not connected. Connect it in Settings, or set ${known.keyVariable ?? known.urlVariable}.`
    : `No provider named "${provider}" is connected. Add it in Settings, or start the model's name with one of: ${[...knownProviders.keys()].join(", ")}.`;
}

/** Follows aliases and the app's names to a model. */
export function routeOf(model: string | undefined, settings: ModelSettings, named: NamedModels): Route | NoRoute {
  const aliases = new Map(Object.entries(settings.aliases ?? {}));
  const followed = new Set<string>();
  let name = model?.trim() || "inherit";
  while (!followed.has(name)) {
    followed.add(name);
    const next = name === "inherit" ? defaultOf(settings, named) : (named.get(name) ?? aliases.get(name));
    if (typeof next === "object") return instanceRoute(next);
    if (next === undefined && name === "inherit") {
      return {
        id: name,
        failure: "key",
        message: "No default model is chosen. Choose one in Settings, or set MUSTER_MODEL.",
      };
    }
    if (next === undefined && !builtInAliases.includes(name)) return providerRoute(name, settings, named);
    name = next ?? "inherit";
  }
  const circle = [...followed, name].join(" → ");
  return { id: name, failure: "key", message: `Model names go in a circle (${circle}). Set one to provider/model.` };
}

function defaultOf(settings: ModelSettings, named: NamedModels): string | LanguageModelV3 | undefined {
  const chosen = settings.defaultModel ?? named.get("default");
  if (chosen) return chosen;
  for (const [name, { model }] of knownProviders) {
    if (model && isConnected(name, settings.providers[name])) return `${name}/${model}`;
  }
  return [...named.values()].find((model) => typeof model === "object");
}

function instanceRoute(instance: LanguageModelV3): Route {
  const provider = instance.provider.replace(/\..*/, "");
  return { id: `${provider}/${instance.modelId}`, provider, modelId: instance.modelId, instance };
}

function providerRoute(id: string, settings: ModelSettings, named: NamedModels): Route | NoRoute {
  const [, prefix, modelId] = /^([^/]+)\/(.+)$/.exec(id) ?? [];
  if (!prefix || !modelId) {
    const names = new Set([...builtInAliases, "inherit", ...Object.keys(settings.aliases ?? {}), ...named.keys()]);
    const message = `"${id}" is not a model. Write provider/model, such as openai/gpt-5.4-mini, or one of: ${[...names].join(", ")}.`;
    return { id, failure: "rejected", message };
  }
  const provider = prefix.toLowerCase();
  const endpoint = endpointOf(provider, settings);
  if (endpoint) return { id: `${provider}/${modelId}`, provider, modelId, endpoint };
  return { id, failure: "key", message: `Cannot use ${id}. ${howToConnect(provider)}` };
}

/** Who answers, in words for a person. */
export function serverName(provider: string, endpoint: Endpoint | undefined): string {
  const elsewhere = endpoint && endpoint.baseUrl !== knownProviders.get(provider)?.baseUrl;
  if (!elsewhere) return providerLabel(provider);
  return `${provider === "openai" ? "The model server" : providerLabel(provider)} at ${endpoint.baseUrl}`;
}
