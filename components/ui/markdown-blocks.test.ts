import { expect, test } from "vitest";
import { splitBlocks } from "./markdown-blocks.ts";

test("blocks part at blank lines, but not inside a fence or a list item", () => {
  const blocks = ["One\n\n", "````md\n```\n\ninner\n```\n````\n\n", "- item\n\n  more\n\n", "Last\n"];
  expect(splitBlocks(blocks.join("").trimEnd())).toEqual(blocks);
});

test("streaming one long block costs parsing in proportion to its length, and shows nearly all of it", () => {
  const table = "| one | two |\n".repeat(4000);
  const versions = new Set<string | undefined>();
  for (let length = 50; length <= table.length; length += 50) versions.add(splitBlocks(table.slice(0, length))[0]);
  expect([...versions].join("").length).toBeLessThan(table.length * 30);
  expect(splitBlocks(table)[0]?.length).toBeGreaterThan(table.length * 0.93);
});
