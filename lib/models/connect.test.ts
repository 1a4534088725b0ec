import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, expect, test } from "vitest";
import { harnessOn, historyAfter } from "../../test/support/model-server/harness.ts";
import { textOf } from "../journal/reply.ts";

const apiKey = "test-key-0123456789";
const mock = new LLMock({ port: 0, host: "127.0.0.1" });
mock.on({ hasToolResult: true }, { content: "It is sunny." });
mock.onMessage("weather", {
  reasoning: "I should look it up.",
  reasoningSignature: "signed-thought",
  toolCalls: [{ name: "weather", arguments: '{"city":"Oslo"}' }],
});

/** The mock's own journal rewrites every request as Chat Completions, so this keeps them as they were sent. */
const sent: { url?: string; headers: object; raw: string }[] = [];
const lists: Record<string, object> = {
  "/v1/models?limit=1000": { data: [{ id: "claude-b" }, { id: "claude-a" }] },
  "/v1beta/models?pageSize=1000": {
    models: [
      { name: "models/gemini-a", supportedGenerationMethods: ["generateContent"] },
      { name: "models/imagen", supportedGenerationMethods: ["predict"] },
    ],
  },
};
const tap = createServer(async (incoming, response) => {
  const { url = "", method, headers } = incoming;
  const raw = Buffer.concat(await incoming.toArray()).toString();
  sent.push({ url, headers, raw });
  if (lists[url]) return void response.end(JSON.stringify(lists[url]));
  request(mock.url + url, { method, headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode ?? 500, reply.headers));
    reply.on("error", () => response.end());
  }).end(raw);
});

beforeAll(() => Promise.all([mock.start(), once(tap.listen(0, "127.0.0.1"), "listening")]));
afterAll(async () => {
  tap.close().closeAllConnections();
  await mock.stop();
});

function connected() {
  const origin = `http://127.0.0.1:${(tap.address() as AddressInfo).port}`;
  const v1 = { apiKey, baseUrl: `${origin}/v1` };
  const google = { apiKey, baseUrl: `${origin}/v1beta` };
  const openai = { ...v1, responsesApi: true };
  return harnessOn({ providers: { openai, anthropic: v1, google, openrouter: v1, ollama: { baseUrl: origin } } });
}

async function roundTrip(model: string) {
  const { step } = connected();
  const first = await step({ model });
  expect(first).toMatchObject({ ok: true, model });
  expect(first.parts.at(-1)).toMatchObject({ toolName: "weather", input: '{"city":"Oslo"}' });
  expect(textOf((await step({ model, messages: historyAfter(first) })).parts)).toBe("It is sunny.");
  return { first, url: sent.at(-1)?.url, body: JSON.parse(sent.at(-1)?.raw ?? "") };
}

test("OpenAI's Responses API stores nothing and gets its encrypted reasoning back", async () => {
  const { url, body } = await roundTrip("openai/gpt-5.4-mini");
  expect(url).toBe("/v1/responses");
  expect(body).toMatchObject({ store: false, prompt_cache_key: expect.any(String), tools: [{ strict: false }] });
  expect(body.input).toContainEqual(
    expect.objectContaining({ type: "reasoning", encrypted_content: expect.any(String) }),
  );
  expect(JSON.stringify(body)).not.toMatch(/item_reference|previous_response_id/);
});

test("Anthropic gets cache breakpoints and its signed thinking back", async () => {
  const { body } = await roundTrip("anthropic/claude-sonnet-4-6");
  const cached = { cache_control: { type: "ephemeral" } };
  const reply = [{ type: "thinking", signature: "signed-thought" }, { type: "tool_use" }];
  expect(body).toMatchObject({
    system: [cached],
    messages: [{ content: [cached] }, { content: reply }, { content: [cached] }],
  });
});

test.each([
  ["google/gemini-3.5-flash", "/v1beta/models/gemini-3.5-flash:streamGenerateContent?alt=sse", {}],
  ["ollama/qwen3:8b", "/v1/chat/completions", { model: "qwen3:8b", stream_options: { include_usage: true } }],
  ["openrouter/anthropic/claude-sonnet-4.6", "/v1/chat/completions", { cache_control: { type: "ephemeral" } }],
])("%s calls a tool and reads its answer", async (model, url, body) => {
  expect(await roundTrip(model)).toMatchObject({ url, body });
});

const wires = ["openai/gpt-5.4-mini", "anthropic/claude-sonnet-4-6", "google/gemini-3.5-flash", "ollama/llava"];

test.each(wires)("%s is sent images, and a refused key is told as one", async (model) => {
  const images = [{ mediaType: "image/png", bytes: new TextEncoder().encode("pixels") }];
  mock.nextRequestError(401, { message: `Wrong key ${apiKey}` });
  const result = await connected().step({ model, messages: [{ role: "user", text: "Look", images }] });
  expect(result).toMatchObject({ failure: "key", message: expect.stringContaining("Wrong key [key hidden]") });
  expect(sent.at(-1)?.raw).toContain(btoa("pixels"));
});

test.each(wires)("a stream of %s that is cut short is never a success", async (model) => {
  mock.onMessage("Go on", { content: "word ".repeat(50) }, { truncateAfterChunks: 5, chunkSize: 5, latency: 1 });
  const result = await connected().step({ model, messages: [{ role: "user", text: "Go on" }] });
  expect(result).toMatchObject({ failure: "unavailable" });
});

test.each([
  ["anthropic", { "x-api-key": apiKey, "anthropic-version": "2023-06-01" }, ["claude-a", "claude-b"]],
  ["google", { "x-goog-api-key": apiKey }, ["gemini-a"]],
  ["openai", { authorization: `Bearer ${apiKey}` }, expect.arrayContaining([expect.any(String)])],
])("the models of %s are listed", async (provider, headers, models) => {
  expect(await connected().models.listModels(provider)).toEqual({ ok: true, models });
  expect(sent.at(-1)).toMatchObject({ headers });
});
