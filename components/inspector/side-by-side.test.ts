import fc from "fast-check";
import { expect, test } from "vitest";
import { type Row, sideBySide } from "./side-by-side.ts";

const side = (rows: Row[], name: keyof Row) => rows.flatMap((row) => row[name]);
const whole = (rows: Row[], name: keyof Row) =>
  side(rows, name)
    .map(({ text }) => text)
    .join("");

test("only the words that differ are marked, in a row of their own", () => {
  const rows = sideBySide("Title\nIt costs 40 euros.\nEnd\n", "Title\nIt costs 55 euros.\nEnd\n");
  expect(rows).toHaveLength(3);
  expect(side(rows, "before").filter(({ changed }) => changed)).toEqual([{ text: "40", changed: true }]);
  expect(side(rows, "after").filter(({ changed }) => changed)).toEqual([{ text: "55", changed: true }]);
});

test("each side reads as its own text", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b ", "\n", "\r\n", "  ", "é", "🙂"), maxLength: 40 });
  const holds = fc.property(text, text, (before, after) => {
    const rows = sideBySide(before, after);
    expect([whole(rows, "before"), whole(rows, "after")]).toEqual([before, after]);
  });
  fc.assert(holds, { seed: 5 });
});

test("long texts with little in common count as rewritten", () => {
  const lines = (word: string) => Array.from({ length: 2000 }, (_, at) => `${word}${at}`).join("\n");
  expect(sideBySide(lines("old"), lines("new"))).toEqual([
    { before: [{ text: lines("old"), changed: true }], after: [{ text: lines("new"), changed: true }] },
  ]);
});
