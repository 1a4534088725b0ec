import { createRequire } from "node:module";
import type * as Prices from "@pydantic/genai-prices";
import type { Route } from "./route.ts";
import type { ModelFacts } from "./types.ts";

export type Tokens = { input: number; output: number; cacheRead: number; cacheWrite: number };
type Listing = { contextTokens?: number; price: (tokens: Tokens) => number | undefined };

const listings = new Map<string, Listing | undefined>();
/** Models that only their makers serve, so one behind an unknown address is being passed through at list price. */
const closedModels = /^(gpt-(?!oss)|o\d|claude|gemini)/;
const seeingModels =
  /gpt-(4o|4\.|4-turbo|[5-9])|(^|\/)o[134](?!-mini)|o4-mini|claude|gemini|gemma-?[3-9]|llava|vision|pixtral|llama-?4|grok-[4-9]|vl\b/i;

function listingOf(route: Route): Listing | undefined {
  const key = `${route.id} ${route.endpoint?.baseUrl}`;
  if (!listings.has(key)) listings.set(key, lookUp(route));
  return listings.get(key);
}

function lookUp({ provider: name, modelId, endpoint }: Route): Listing | undefined {
  // Required rather than imported, because it is large and `facts` cannot wait for a promise.
  const { calcPrice, findProvider }: typeof Prices = createRequire(import.meta.url)("@pydantic/genai-prices");
  const byName = !endpoint || name === "openrouter";
  const seller =
    (endpoint && findProvider({ providerApiUrl: endpoint.baseUrl })) ??
    (byName ? findProvider({ providerId: name }) : undefined) ??
    (closedModels.test(modelId) ? findProvider({ modelId }) : undefined);
  const found = seller && calcPrice({}, modelId, { providerId: seller.id });
  if (!found) return undefined;
  const provider = { ...found.provider, models: [found.model] };
  const listed = Object.keys(found.model_price).length > 0 || modelId.endsWith(":free");
  return {
    contextTokens: found.model.context_window ?? undefined,
    price({ input, output, cacheRead, cacheWrite }) {
      const usage = {
        input_tokens: input,
        output_tokens: output,
        cache_read_tokens: cacheRead,
        cache_write_tokens: cacheWrite,
      };
      return listed ? calcPrice(usage, modelId, { provider })?.total_price : undefined;
    },
  };
}

/** In US dollars, or nothing when the price is unknown. `input` includes what was read from or written to the cache. */
export function priceOf(route: Route, tokens: Tokens): number | undefined {
  return listingOf(route)?.price(tokens);
}

export function unknownFacts(id: string): ModelFacts {
  return { id, contextTokens: 32_768, seesImages: false, priceOf: () => undefined };
}

export function factsOf(route: Route): ModelFacts {
  const { id, provider, modelId, endpoint } = route;
  const hosted = closedModels.test(modelId) ? 128_000 : unknownFacts(id).contextTokens;
  return {
    id,
    contextTokens:
      endpoint?.contextTokens ?? listingOf(route)?.contextTokens ?? (provider === "ollama" ? 4_096 : hosted),
    seesImages: endpoint?.seesImages ?? seeingModels.test(modelId),
    priceOf: (input, output) => priceOf(route, { input, output, cacheRead: 0, cacheWrite: 0 }),
  };
}
