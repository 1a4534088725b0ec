import { expect, test } from "vitest";
import { callTool } from "../../../test/support/tool-context.ts";
import { calculate } from "./calculate.ts";

test.each([
  ["6 * 7", 42],
  ["0.1 + 0.2", 0.3],
  ["1 / 3 * 3", 1],
  ["2 ** 64", "18446744073709551616"],
  ["200 × 15%", 30],
  ["round(mean(3, 5, 9), 2)", 5.67],
  ["90 min to hour", "1.5 hour"],
  ["3 > 2", true],
])("%s is %s", async (expression, result) => {
  expect(await callTool(calculate, { expression })).toEqual({ result });
});

test.each([
  "1 / 0",
  "1,200 + 5",
  "zeros(1e5, 1e5)",
  "1:1e9",
  "9^9^9^9",
  "f(x) = f(x)",
  'evaluate("1")',
  "sort([1, 2], ones)",
  "price * 2",
])(
  "refuses %s",
  async (expression) => await expect(callTool(calculate, { expression })).rejects.toThrow(/^invalid_expression: /),
);
