import type { LanguageModelV3 } from "@ai-sdk/provider";
import { noUsage } from "../journal/usage.ts";
import { callOptionsOf } from "./call-options.ts";
import { connect } from "./connect.ts";
import { Gate } from "./gate.ts";
import { listModels } from "./list-models.ts";
import { factsOf, unknownFacts } from "./prices.ts";
import { type NoRoute, type Route, routeOf } from "./route.ts";
import { Secrets } from "./secrets.ts";
import { isConnected, type ModelSettings, providerLabel } from "./settings-schema.ts";
import { runStep } from "./step.ts";
import { testProvider } from "./test-provider.ts";
import type { ModelList, Models, ProviderTest, StepRequest, StepResult } from "./types.ts";

export type ModelsOptions = {
  /** Read on every step. Give the same object for as long as nothing changes. */
  settings: () => ModelSettings;
  /** Answers while nothing is set up. Without it, such a call fails and says how to connect a model. */
  demo?: Models;
  /** More names for models. These and `models` win over the aliases in the settings. */
  aliases?: Record<string, string>;
  /** The app's own names. `default` is used when the settings choose no default model. */
  models?: Record<string, string | LanguageModelV3>;
  /** The first pause before a retry, which then doubles. */
  backoffMs?: number;
};

export interface ConnectedModels extends Models {
  /** Whether the demo answers, because no provider, default model or instance is set up. */
  isDemo(): boolean;
  /** The name by which a step can ask for this model. */
  nameOf(model: string | LanguageModelV3): string;
  /** Hides every key that the settings hold or held. */
  redact(text: string): string;
  listModels(provider: string): Promise<ModelList>;
  /** Makes one small call, without retries. `model` is the provider's own name for it. */
  testProvider(provider: string, model?: string): Promise<ProviderTest>;
}

export function createModels({ demo, backoffMs = 500, ...options }: ModelsOptions): ConnectedModels {
  const named = new Map(Object.entries({ ...options.aliases, ...options.models }));
  const secrets = new Secrets();
  const gates = new Map<string, Gate>();
  const routes = new Map<string | undefined, Route | NoRoute>();
  const connections = new WeakMap<Route, Promise<LanguageModelV3>>();
  let known: ModelSettings | undefined;

  function settings(): ModelSettings {
    const current = options.settings();
    if (current !== known) {
      known = current;
      routes.clear();
      secrets.learn(current);
    }
    return current;
  }

  function isDemo({ providers, defaultModel }: ModelSettings = settings()): boolean {
    if (defaultModel || Object.entries(providers).some(([name, provider]) => isConnected(name, provider))) return false;
    return !named.has("default") && [...named.values()].every((model) => typeof model === "string");
  }

  function resolve(model: string | undefined, current: ModelSettings): Route | NoRoute {
    const route = routes.get(model) ?? routeOf(model, current, named);
    routes.set(model, route);
    return route;
  }

  function gateOf({ provider, endpoint }: Route): Gate {
    const key = `${provider} ${endpoint?.baseUrl}`;
    const gate = gates.get(key) ?? new Gate(providerLabel(provider));
    gates.set(key, gate);
    gate.maxInFlight = endpoint?.maxInFlight ?? 16;
    return gate;
  }

  function modelOf(route: Route): LanguageModelV3 | Promise<LanguageModelV3> {
    if (!route.endpoint) return route.instance;
    const model = connections.get(route) ?? connect(route.endpoint, route.modelId);
    connections.set(route, model);
    return model;
  }

  async function call(request: StepRequest, current: ModelSettings, retries: number): Promise<StepResult> {
    const route = resolve(request.model, current);
    const nothing = { ok: false as const, model: route.id, parts: [], usage: noUsage() };
    if ("failure" in route) return { ...nothing, failure: route.failure, message: secrets.redact(route.message) };
    try {
      const prepared = { route, secrets, model: await modelOf(route), options: callOptionsOf(request, route) };
      const idleMs = (current.idleSeconds ?? 120) * 1000;
      const result = await runStep(prepared, request, gateOf(route), { idleMs, backoffMs, retries });
      const parts = secrets.redactParts(result.parts);
      return result.ok ? { ...result, parts } : { ...result, parts, message: secrets.redact(result.message) };
    } catch (error) {
      return { ...nothing, failure: "rejected", message: secrets.redact(`Cannot call ${route.id}: ${error}`) };
    }
  }

  function redact(text: string): string {
    settings();
    return secrets.redact(text);
  }

  return {
    isDemo: () => isDemo(),
    redact,
    listModels: (provider) => listModels(provider, settings(), redact),
    testProvider: (provider, model) => testProvider(provider, model, { settings: settings(), redact, call }),
    step(request) {
      const current = settings();
      return demo && isDemo(current) ? demo.step(request) : call(request, current, 4);
    },
    facts(model) {
      const current = settings();
      if (demo && isDemo(current)) return demo.facts(model);
      const route = resolve(model, current);
      return "failure" in route ? unknownFacts(route.id) : factsOf(route);
    },
    nameOf(model) {
      if (typeof model === "string") return model;
      const name = [...named].find(([, other]) => other === model)?.[0] ?? `${model.modelId}#${named.size}`;
      named.set(name, model);
      routes.clear();
      return name;
    },
  };
}
