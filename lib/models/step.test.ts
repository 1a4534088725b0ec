import { expect, test } from "vitest";
import { scriptedHarness } from "../../test/support/model-server/harness.ts";
import type { ModelReply } from "../../test/support/model-server.ts";
import { textOf } from "../journal/reply.ts";

const setbacks: [string, ModelReply, string][] = [
  ["a stream with no finish reason", { text: "Half", finish: null }, "finish reason"],
  ["a cut stream", { text: "Half", cut: true }, "broke off"],
  ["a stall", { text: "Half", stall: true }, "timed out"],
  ["an error in the stream", { chunks: [{ error: { message: "Overloaded", code: 502 } }] }, "Overloaded"],
  ["a chunk that is not JSON", { chunks: ["{oops"] }, "broke off"],
  ["a 503 web page", { error: { status: 503, body: "<html>" } }, "HTTP 503"],
  ["a 429", { error: { status: 429, headers: { "retry-after-ms": "1" } } }, "rate limit"],
];

test.each(setbacks)("%s is retried within the step", async (_, bad) => {
  const idleSeconds = bad.stall ? 0.2 : undefined;
  const { step, progress } = await scriptedHarness(({ index }) => (index ? { text: "Whole" } : bad), { idleSeconds });
  const result = await step();
  expect(result).toMatchObject({ ok: true, parts: [{ text: "Whole" }], usage: { calls: 1 } });
  const shown = progress.reduce(
    (text, p) => (p.kind === "restart" ? "" : p.kind === "text" ? text + p.delta : text),
    "",
  );
  expect(shown).toBe("Whole");
});

test.each(setbacks)("%s that keeps coming ends as unavailable, with the cause", async (_, bad, cause) => {
  const { step, server } = await scriptedHarness(() => bad, { idleSeconds: bad.stall ? 0.1 : undefined });
  expect(await step()).toMatchObject({ failure: "unavailable", message: expect.stringContaining(cause) });
  expect(server.requests.length).toBeGreaterThan(1);
  await expect.poll(() => server.openConnections).toBe(0);
});

test("a failed step keeps its text and counts every try, but holds no tool call", async () => {
  const { step } = await scriptedHarness(() => ({ text: "Half", calls: [{ name: "weather" }], finish: null }));
  const { parts, usage } = await step();
  expect(parts).toEqual([{ type: "text", text: "Half" }]);
  expect(usage).toMatchObject({ calls: 1, estimatedCalls: 1 });
  expect(usage.outputTokens).toBeGreaterThanOrEqual(5);
});

test.each([
  ["length", "length"],
  ["content_filter", "refusal"],
] as const)("the finish reason %s is reported as %s", async (finish, expected) => {
  const { step } = await scriptedHarness(() => ({ text: "Part", finish }));
  expect(await step()).toMatchObject({ ok: true, finish: expected });
});

test("an unreachable server is named with its address", async () => {
  const { step, server, models } = await scriptedHarness(() => ({}));
  await server.close();
  const message = expect.stringContaining(`${server.url} cannot be reached`);
  expect(await step()).toMatchObject({ failure: "unavailable", message, usage: { inputTokens: 0 } });
  expect(await models.listModels("openai")).toEqual({ ok: false, message });
});

test("a 429 storm is waited out: nobody calls early, all finish, and waits are explained", async () => {
  let active = 0;
  let refusedAt = 0;
  const seen = new Set<string>();
  const gaps: number[] = [];
  const { step, progress } = await scriptedHarness(async ({ lastText }) => {
    if (seen.has(lastText)) gaps.push(performance.now() - refusedAt);
    seen.add(lastText);
    if (active === 2) {
      refusedAt ||= performance.now();
      return { error: { status: 429, headers: { "retry-after": "0.2" } } };
    }
    active++;
    await expect.poll(() => seen.size).toBe(8);
    active--;
    return { text: lastText };
  });
  const goals = [..."abcdefgh"];
  const results = await Promise.all(goals.map((text) => step({ messages: [{ role: "user", text }] })));
  expect(results.map((result) => textOf(result.parts))).toEqual(goals);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(200);
  expect(gaps.length).toBeGreaterThanOrEqual(6);
  expect(progress).toContainEqual({ kind: "wait", reason: expect.stringContaining("rate limit") });
  expect(progress.findLast((event) => event.kind === "wait")).toEqual({ kind: "wait" });
});

test("a 429 uses up no retry while the provider serves others", async () => {
  const error = { status: 429, headers: { "retry-after-ms": "1" } };
  let refusals = 0;
  const { step } = await scriptedHarness(async ({ model }) => {
    if (model === "scripted") return refusals++ < 20 ? { error } : { text: "At last" };
    return { text: "Other" };
  });
  let done = false;
  const unlucky = step().finally(() => {
    done = true;
  });
  while (!done) await step({ model: "openai/lucky" });
  expect(await unlucky).toMatchObject({ ok: true });
});

test("sixteen calls are in flight at most, and a stop ends them and those in the queue", async () => {
  const { step, server, progress } = await scriptedHarness(() => ({ text: "Start", stall: true }));
  const stops = Array.from({ length: 20 }, () => new AbortController());
  const steps = stops.map(({ signal }) => step({ signal }));
  await expect.poll(() => progress.filter((event) => event.kind === "text").length).toBe(16);
  expect(progress.filter((event) => event.kind === "wait")).toHaveLength(4);
  stops[19]?.abort();
  expect(await steps[19]).toMatchObject({ failure: "aborted", usage: { calls: 0 } });
  for (const stop of stops) stop.abort();
  for (const result of await Promise.all(steps)) expect(result).toMatchObject({ failure: "aborted" });
  await expect.poll(() => server.openConnections).toBe(0);
  expect(server.requests).toHaveLength(16);
});

test("a stop ends the wait that a Retry-After asked for", async () => {
  const headers = { "retry-after": new Date(Date.now() + 300_000).toUTCString() };
  const { step, server } = await scriptedHarness(() => ({ error: { status: 429, headers } }));
  const stop = new AbortController();
  expect(await step({ signal: stop.signal, onProgress: () => stop.abort() })).toMatchObject({ failure: "aborted" });
  expect(server.requests).toHaveLength(1);
});
