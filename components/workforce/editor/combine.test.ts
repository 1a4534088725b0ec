import { expect, test } from "vitest";
import { combine, markerLine } from "./combine.ts";

test("changes to different lines are both kept, with the file's line endings", () => {
  const combined = combine("a\r\nb\r\nc\r\n", "A\r\nb\r\nc\r\n", "a\r\nb\r\nC\r\n");
  expect([combined, markerLine(combined)]).toEqual(["A\r\nb\r\nC\r\n", undefined]);
});

test("changes to the same line are both kept, between markers", () => {
  const combined = combine("a\nb\n", "a\nmine\n", "a\ntheirs\n");
  expect(combined).toMatch(/mine\n=+\ntheirs/);
  expect(markerLine(combined)).toBe(2);
});
