import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { callTool, serve } from "../../../test/support/tool-context.ts";
import type { SearchSettings } from "../types.ts";
import { createSearch } from "./search.ts";

const KEY = "key-0123456789";
const hit = { title: "Bern", url: "https://a.example/" };

async function searchWith(provider: SearchSettings["provider"], ...replies: [number, unknown][]) {
  const requests: unknown[] = [];
  const { url } = await serve(async (request, response) => {
    const [status, body] = replies[requests.length] ?? [500, {}];
    requests.push({ line: `${request.method} ${request.url}`, ...request.headers, body: await text(request) });
    response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(body));
  });
  const search = createSearch(() => ({
    search: { provider, apiKey: KEY, baseUrl: `${url}/` },
    privateHosts: [],
    folders: [],
  }));
  return { output: await callTool(search, { query: "a&b" }).catch((error) => error.message), requests };
}

test.each([
  [
    "tavily",
    { results: [{ ...hit, content: "Capital" }] },
    { line: "POST /search", authorization: `Bearer ${KEY}`, body: '{"query":"a&b","max_results":8}' },
  ],
  [
    "brave",
    { type: "search", web: { results: [{ ...hit, description: "Capital" }] } },
    { line: "GET /res/v1/web/search?q=a%26b&count=8&text_decorations=false", "x-subscription-token": KEY },
  ],
  ["searxng", { results: [{ ...hit, content: "Capital" }] }, { line: "GET /search?q=a%26b&format=json" }],
] as const)("%s is asked in its own way and answers in ours", async (provider, reply, request) => {
  expect(await searchWith(provider, [200, reply])).toMatchObject({
    output: { results: [{ ...hit, snippet: "Capital" }] },
    requests: [request],
  });
});

test("a provider's error never repeats the key", async () => {
  const { output } = await searchWith("tavily", [401, { detail: `Bad key ${KEY}` }]);
  expect(output).toBe("search_failed: Tavily answered 401. The owner should check the search key.");
});

test("a rate limit is waited out", async () => {
  expect((await searchWith("brave", [429, {}], [200, { type: "search" }])).output).toEqual({ results: [] });
});

test("SearXNG's refusal of JSON, and its silent engines, are named", async () => {
  expect((await searchWith("searxng", [403, {}])).output).toMatch(/search\.formats/);
  const silent = { results: [], unresponsive_engines: [["bing", "timeout"]] };
  expect((await searchWith("searxng", [200, silent])).output).toMatch(/engines did not answer/);
});
