import { expect, test } from "vitest";
import { readAmount } from "./amounts.ts";

test("an amount is read as people type it", () => {
  expect(["2,000,000", " $ 7.50 ", ".5", "0"].map(readAmount)).toEqual([2_000_000, 7.5, 0.5, 0]);
});

test.for(["2,5", "0,500", "1.000,50", "-1", "5k", ".", ""])("%j is no amount", (typed) => {
  expect(readAmount(typed)).toBeUndefined();
});
