import { expect, test } from "vitest";
import { scriptedHarness } from "../../test/support/model-server/harness.ts";
import { faultOf } from "./fault.ts";

test.each([
  ["key", { status: 401 }],
  ["key", { status: 403 }],
  ["key", { status: 400, message: "API key not valid. Please pass a valid API key." }],
  ["quota", { status: 429, code: "insufficient_quota" }],
  ["quota", { status: 402 }],
  ["quota", { status: 400, message: "Your credit balance is too low to access the Anthropic API." }],
  ["quota", { status: 429, headers: { "retry-after": "7200" } }],
  ["too-long", { status: 400, code: "context_length_exceeded" }],
  ["too-long", { status: 400, message: "prompt is too long: 210000 tokens > 200000 maximum" }],
  ["too-long", { status: 400, message: "The input token count (9) exceeds the maximum number of tokens allowed (8)." }],
  ["too-long", { status: 400, body: '{"object":"error","message":"This model\'s maximum context length is 8192"}' }],
  ["too-long", { status: 429, message: "Request too large for gpt-5.4 on tokens per min (TPM)" }],
  ["too-long", { status: 413, body: "<html>" }],
  ["rejected", { status: 400 }],
  ["rejected", { status: 404 }],
  ["rejected", { status: 307, headers: { location: "/v1/chat/completions" } }],
  ["rejected", { status: 200, headers: { "content-type": "text/html" }, body: "<html>" }],
])("%s is not retried: %j", async (failure, error) => {
  const { step, server } = await scriptedHarness(() => ({ error }));
  expect(await step()).toMatchObject({ ok: false, failure, usage: { usd: 0, inputTokens: 0 } });
  expect(server.requests).toHaveLength(1);
});

test("an error body in another shape is still quoted", async () => {
  const { step } = await scriptedHarness(() => ({ error: { status: 422, body: '{"detail":"No template"}' } }));
  expect(await step()).toMatchObject({ message: expect.stringContaining("No template") });
});

test("a stream in another API's shape is quoted, in place of the validator's report", async () => {
  const { step } = await scriptedHarness(() => ({ chunks: [{ choices: "none" }] }));
  expect(await step()).toMatchObject({
    message: expect.stringContaining('not what this API sends: {"choices":"none"}'),
  });
});

test("Google's limit per minute is a wait, though it speaks of quota and billing", () => {
  const message = "You exceeded your current quota, please check your plan and billing details.";
  const responseBody = JSON.stringify({ details: [{ quotaId: "RequestsPerMinute" }, { retryDelay: "37s" }] });
  const fault = faultOf({ statusCode: 429, message, responseBody }, { provider: "google" }, String);
  expect(fault).toMatchObject({ kind: "rate-limit", retryAfterMs: 37_000 });
});
