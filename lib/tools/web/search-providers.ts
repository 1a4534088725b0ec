import { z } from "zod";
import type { SearchSettings } from "../types.ts";

export const MAX_RESULTS = 8;

const text = z.string().nullish();
const results = z.array(z.object({ url: z.string(), title: text, content: text, description: text }));

type Provider = {
  label: string;
  baseUrl?: string;
  request(query: string, apiKey: string): { path: string; init: RequestInit };
  reply: z.ZodType<z.infer<typeof results>>;
  /** What a 401 or 403 means. */
  whenRefused: string;
};

export const PROVIDERS: Record<SearchSettings["provider"], Provider> = {
  tavily: {
    label: "Tavily",
    baseUrl: "https://api.tavily.com",
    request: (query, apiKey) => ({
      path: "/search",
      init: {
        method: "POST",
        headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
        body: JSON.stringify({ query, max_results: MAX_RESULTS }),
      },
    }),
    reply: z.object({ results }).transform((reply) => reply.results),
    whenRefused: "The owner should check the search key.",
  },
  brave: {
    label: "Brave",
    baseUrl: "https://api.search.brave.com",
    request: (q, apiKey) => ({
      path: `/res/v1/web/search?${new URLSearchParams({ q, count: String(MAX_RESULTS), text_decorations: "false" })}`,
      init: { headers: { accept: "application/json", "x-subscription-token": apiKey } },
    }),
    // `web` is absent when nothing was found.
    reply: z
      .object({ type: z.literal("search").optional(), web: z.object({ results }).nullish() })
      .transform(({ web }) => web?.results ?? []),
    whenRefused: "The owner should check the search key.",
  },
  searxng: {
    label: "SearXNG",
    request: (q) => ({ path: `/search?${new URLSearchParams({ q, format: "json" })}`, init: {} }),
    reply: z
      .object({ results, unresponsive_engines: z.array(z.unknown()).default([]) })
      .refine(
        (reply) => reply.results.length > 0 || reply.unresponsive_engines.length === 0,
        "its engines did not answer",
      )
      .transform((reply) => reply.results),
    whenRefused: "The owner should add json to search.formats in SearXNG's settings.yml.",
  },
};
