import { MockLanguageModelV3, simulateReadableStream } from "ai/test";
import { describe, expect, test } from "vitest";
import { harnessOn, scriptedHarness } from "../../test/support/model-server/harness.ts";
import { textOf } from "../journal/reply.ts";

const key = "sk-test-0123456789abcdef";

function instance(text: string) {
  const usage = {
    inputTokens: { total: 3, noCache: 3, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 1, text: 1, reasoning: 0 },
  };
  return new MockLanguageModelV3({
    doStream: async () => ({
      stream: simulateReadableStream({
        chunks: [
          { type: "text-delta", id: "0", delta: text },
          { type: "finish", finishReason: { unified: "stop", raw: "stop" }, usage },
        ],
      }),
    }),
  });
}

describe("choosing a model", () => {
  test("the demo answers only while nothing is set up", async () => {
    expect(await harnessOn({ providers: {} }).step({ model: "sonnet" })).toMatchObject({ model: "demo" });
    const chosen = harnessOn({ providers: {}, defaultModel: "anthropic/claude-x" });
    expect(chosen.models.isDemo()).toBe(false);
    expect(await chosen.step()).toMatchObject({
      failure: "key",
      message: expect.stringContaining("ANTHROPIC_API_KEY"),
    });
  });

  test("aliases and the app's names lead to a model, and an unset alias to the default", () => {
    const providers = { openai: { apiKey: key }, local: { baseUrl: "http://127.0.0.1:1/v1" } };
    const aliases = { opus: "local/org/big", a: "b", b: "a" };
    const { models } = harnessOn({ providers, aliases }, { models: { smart: "opus" } });
    const ids = [undefined, "inherit", "haiku", "smart"].map((name) => models.facts(name).id);
    expect(ids).toEqual([...Array(3).fill("openai/gpt-5.4-mini"), "local/org/big"]);
  });

  test("a provider connected alone supplies the default, or the step says to choose one", async () => {
    const { models } = harnessOn({ providers: { anthropic: { apiKey: key } } });
    expect(models.facts(undefined).id).toMatch(/^anthropic\//);
    const local = harnessOn({ providers: { ollama: { baseUrl: "http://127.0.0.1:1" } } });
    expect(await local.step()).toMatchObject({ failure: "key", message: expect.stringContaining("MUSTER_MODEL") });
  });

  test.each([
    ["gpt-4o", "provider/model"],
    ["constructor", "provider/model"],
    ["acme/big", 'No provider named "acme"'],
    ["a", "a → b → a"],
  ])("the name %s is refused with its cause", async (model, cause) => {
    const { step } = harnessOn({ providers: {}, defaultModel: "openai/x", aliases: { a: "b", b: "a" } });
    expect(await step({ model })).toMatchObject({ ok: false, message: expect.stringContaining(cause) });
  });

  test("an instance answers by name and as the default", async () => {
    const { models, step } = harnessOn({ providers: {} }, { models: { mine: instance("first") } });
    expect(textOf((await step()).parts)).toBe("first");
    expect(textOf((await step({ model: models.nameOf(instance("second")) })).parts)).toBe("second");
  });

  test("an instance that ignores its signal can still be stopped", async () => {
    const stop = new AbortController();
    const deaf = new MockLanguageModelV3({ doStream: () => new Promise(() => stop.abort()) });
    const { step } = harnessOn({ providers: {} }, { models: { deaf } });
    expect(await step({ signal: stop.signal })).toMatchObject({ failure: "aborted" });
  });
});

describe("keys", () => {
  test("a key that an error repeats reaches no message or progress event", async () => {
    const error = { status: 500, message: `Bad header Bearer ${key} (sk-te****cdef)` };
    const { step, progress, server, models } = await scriptedHarness(() => ({ error }), { apiKey: key });
    expect(JSON.stringify([await step(), progress, models.redact(`log ${key}`)])).not.toMatch(/sk-te|cdef/);
    expect(server.requests[0]?.headers.authorization).toBe(`Bearer ${key}`);
  });

  test("a key split over chunks is hidden, and text that only looks like its start is not lost", async () => {
    const reply = { text: [..."It is ", ...key, " says s"], calls: [{ name: "weather", input: { key } }] };
    const { step, progress } = await scriptedHarness(() => reply, { apiKey: key });
    expect(JSON.stringify(await step())).not.toContain(key);
    expect(progress.map((event) => ("delta" in event ? event.delta : "")).join("")).toBe("It is [key hidden] says s");
  });

  test("a placeholder key does not garble replies", async () => {
    const { step } = await scriptedHarness(() => ({ text: "Run ollama" }), { apiKey: "ollama" });
    expect(textOf((await step()).parts)).toBe("Run ollama");
  });
});

describe("usage and facts", () => {
  test("cached tokens are priced at the cache's rate", async () => {
    const usage = { input: 10_000, cached: 8_000, output: 1_000 };
    const { step } = await scriptedHarness(() => ({ text: "Hi", usage }), { model: "openai/gpt-5.4-mini" });
    expect((await step()).usage).toEqual({
      calls: 1,
      inputTokens: 10_000,
      cachedTokens: 8_000,
      outputTokens: 1_000,
      usd: expect.closeTo((2_000 * 0.75 + 8_000 * 0.075 + 1_000 * 4.5) / 1e6, 9),
      unpricedCalls: 0,
      estimatedCalls: 0,
    });
  });

  test("an unknown model is unpriced, and a stream without usage is estimated", async () => {
    const { step, models } = await scriptedHarness(() => ({ text: "x".repeat(400), usage: false }));
    const { usage } = await step();
    expect(usage).toMatchObject({ outputTokens: 100, unpricedCalls: 1, estimatedCalls: 1 });
    expect(usage.inputTokens).toBeGreaterThan(20);
    expect(models.facts(undefined).priceOf(1, 1)).toBeUndefined();
  });

  test("facts come from the provider's settings, the price list or a careful default", () => {
    const baseUrl = "http://127.0.0.1:1";
    const providers = {
      anthropic: { apiKey: key },
      ollama: { baseUrl },
      lab: { baseUrl, contextTokens: 9, seesImages: true },
    };
    const { facts } = harnessOn({ providers }).models;
    expect(facts("anthropic/claude-haiku-4-5")).toMatchObject({ contextTokens: 200_000, seesImages: true });
    expect(facts("lab/x")).toMatchObject({ contextTokens: 9, seesImages: true });
    expect(facts("ollama/deepseek-r1")).toMatchObject({ contextTokens: 4_096, seesImages: false });
    expect(facts("ollama/deepseek-r1").priceOf(1, 1)).toBeUndefined();
    expect(facts(undefined).priceOf(1e5, 0)).toBeCloseTo(0.3);
  });
});

describe("testing a provider", () => {
  test("lists its models and calls one", async () => {
    const { models } = await scriptedHarness(() => ({ text: "OK" }));
    expect(await models.listModels("other")).toEqual({ ok: true, models: ["scripted"] });
    expect(await models.testProvider("other")).toMatchObject({ ok: true, model: "other/scripted" });
    expect(await models.testProvider("google")).toMatchObject({ message: expect.stringContaining("not connected") });
  });

  test("reports a failure after one try", async () => {
    const { models, server } = await scriptedHarness(() => ({ error: { status: 503 } }));
    expect(await models.testProvider("other", "big")).toMatchObject({ message: expect.stringContaining("503") });
    expect(server.requests).toHaveLength(1);
  });
});
