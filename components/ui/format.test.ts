import { expect, test } from "vitest";
import { noUsage } from "@/lib/journal/usage.ts";
import { formatDuration, formatTokens } from "./format.ts";

test("estimated tokens are marked", () => {
  const usage = { ...noUsage(), inputTokens: 12_000, outputTokens: 400 };
  expect([formatTokens(usage), formatTokens({ ...usage, estimatedCalls: 1 })]).toEqual(["12.4K", "~12.4K"]);
});

test("a duration never rounds up into the next unit", () => {
  const shown = [-5, 999.9, 9999, 59_999, 185_000, 4_320_000].map(formatDuration);
  expect(shown).toEqual(["0ms", "999ms", "9.9s", "59s", "3m 05s", "1h 12m"]);
});
