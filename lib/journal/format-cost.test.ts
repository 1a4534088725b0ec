import { expect, test } from "vitest";
import { formatCost } from "./format-cost.ts";
import { noUsage } from "./usage.ts";

test.each([
  [{ usd: 1.234 }, "$1.23"],
  [{ usd: 0.0012 }, "$0.0012"],
  [{ usd: 0.00001 }, "< $0.0001"],
  [{ usd: 0.5, estimatedCalls: 1 }, "~$0.50"],
  [{ usd: 0.5, unpricedCalls: 1 }, "≥ $0.50"],
  [{ unpricedCalls: 1 }, "cost unknown"],
  [{ calls: 3 }, "$0"],
])("a cost is $0 only when it is known to be nothing: %o is %s", (usage, shown) => {
  expect(formatCost({ ...noUsage(), ...usage })).toBe(shown);
});
