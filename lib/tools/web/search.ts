import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { defineTool } from "../define-tool.ts";
import type { CatalogTool, SearchSettings, ToolSettings } from "../types.ts";
import { MAX_RESULTS, PROVIDERS } from "./search-providers.ts";

const SECONDS = 30;
const MAX_SNIPPET_LENGTH = 1000;
const RETRIES = 4;

export function isSearchSetUp(search: SearchSettings | undefined): search is SearchSettings {
  return Boolean((search?.provider === "searxng" ? search.baseUrl : search?.apiKey)?.trim());
}

export function createSearch(settings: () => ToolSettings): CatalogTool {
  return defineTool({
    description: "Searches the web. Gives titles, URLs and snippets; read a result with fetch.",
    input: z.object({ query: z.string().trim().min(1).max(400) }),
    readOnly: true,
    async execute({ query }, { signal }) {
      const { search } = settings();
      if (!isSearchSetUp(search)) throw new Error("search_unavailable: no search provider is set up.");
      const { label, reply, whenRefused } = PROVIDERS[search.provider];
      // No error quotes the provider or the request, since either may hold the key.
      const failed = (reason: string): Error => new Error(`search_failed: ${label} ${reason}`);
      const { status, body } = await send(search, query, signal).catch(({ name, cause }: Error) => {
        signal.throwIfAborted();
        const code = (cause as NodeJS.ErrnoException | undefined)?.code ?? name;
        throw failed(name === "TimeoutError" ? `took more than ${SECONDS} s.` : `could not be reached (${code}).`);
      });
      if (status === 429) throw failed("answered 429: too many searches, or the quota is used up.");
      if (status >= 300)
        throw failed(`answered ${status}.${status === 401 || status === 403 ? ` ${whenRefused}` : ""}`);
      const { data, error } = reply.safeParse(body);
      if (error) throw failed(`gave no list of results (${error.issues[0]?.message}).`);
      return {
        results: data.slice(0, MAX_RESULTS).map(({ title, url, content, description }) => ({
          title: title ?? "",
          url,
          snippet: (content ?? description ?? "").slice(0, MAX_SNIPPET_LENGTH),
        })),
      };
    },
  });
}

/** The owner chose this address, so it may be private. Redirects are not followed, because the key would go along. */
async function send(
  search: SearchSettings,
  query: string,
  stop: AbortSignal,
): Promise<{ status: number; body: unknown }> {
  const provider = PROVIDERS[search.provider];
  const base = (search.baseUrl?.trim() || provider.baseUrl)?.replace(/(\/search)?\/*$/, "");
  const { path, init } = provider.request(query, search.apiKey?.trim() ?? "");
  for (let attempt = 0; ; attempt++) {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(SECONDS * 1000)]);
    const response = await fetch(`${base}${path}`, { ...init, redirect: "manual", signal });
    const body: unknown = await response.json().catch(() => signal.throwIfAborted());
    // Workers search side by side, and small plans allow one search a second.
    const wait = Number(response.headers.get("retry-after") ?? 1 + attempt * Math.random());
    if (response.status !== 429 || attempt === RETRIES || !(wait <= SECONDS)) return { status: response.status, body };
    await setTimeout(wait * 1000, undefined, { signal: stop });
  }
}
