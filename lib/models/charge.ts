import type { Usage } from "../journal/usage.ts";
import type { Attempt } from "./attempt.ts";
import { estimatePromptTokens, estimateReplyTokens } from "./estimate-tokens.ts";
import { priceOf } from "./prices.ts";
import type { Route } from "./route.ts";
import type { StepRequest } from "./types.ts";

/** Adds one try to its step's usage. A try that the provider refused outright costs nothing. */
export function charge(total: Usage, attempt: Attempt, request: StepRequest, route: Route): void {
  total.calls = 1;
  if (!attempt.accepted) return;
  const { inputTokens, outputTokens, raw } = attempt.usage ?? {};
  const reportedInput = whole(inputTokens?.total);
  // xAI and Gemini's compatible endpoint count reasoning in the total alone.
  const reportedOutput = Math.max(
    whole(outputTokens?.total),
    reportedInput && whole(raw?.total_tokens) - reportedInput,
  );
  const input = reportedInput || estimatePromptTokens(request);
  const output = reportedOutput || estimateReplyTokens(attempt.parts);
  const cacheRead = Math.min(input, whole(inputTokens?.cacheRead));
  const cacheWrite = Math.min(input - cacheRead, whole(inputTokens?.cacheWrite));
  const billed = route.provider === "openrouter" && !raw?.is_byok && typeof raw?.cost === "number" ? raw.cost : 0;
  const usd = billed > 0 ? billed : priceOf(route, { input, output, cacheRead, cacheWrite });

  total.inputTokens += input;
  total.outputTokens += output;
  total.cachedTokens += cacheRead;
  if (usd === undefined) total.unpricedCalls = 1;
  else total.usd += usd;
  if (input !== reportedInput || output !== reportedOutput) total.estimatedCalls = 1;
}

function whole(count: unknown): number {
  return typeof count === "number" && count > 0 ? Math.round(count) : 0;
}
