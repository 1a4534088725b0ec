import { z } from "zod";

export const usageSchema = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** The part of `inputTokens` that the provider read from its cache. */
  cachedTokens: z.number(),
  /** The cost of the calls whose price is known. */
  usd: z.number(),
  /** Calls whose price is unknown. While there are any, `usd` is only a lower bound. */
  unpricedCalls: z.number(),
  /** Calls whose tokens were estimated because the provider reported none. */
  estimatedCalls: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export function noUsage(): Usage {
  return { calls: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, usd: 0, unpricedCalls: 0, estimatedCalls: 0 };
}

export function addUsage(total: Usage, more: Usage): void {
  for (const key of usageKeys) total[key] += more[key];
}

export function tokensOf(usage: Usage): number {
  return usage.inputTokens + usage.outputTokens;
}

const usageKeys = usageSchema.keyof().options;
