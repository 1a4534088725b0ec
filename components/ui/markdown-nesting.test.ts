import { expect, test } from "vitest";
import { nestsTooDeeply } from "./markdown-nesting.ts";

test.each(["> ", ">", "- ", "1. ", "> - ", "*a ", "_a ", "~~a ", "!["])(
  "%j nested 5,000 deep is not parsed",
  (mark) => {
    expect(nestsTooDeeply(`Intro\n\n${mark.repeat(5000)}x`)).toBe(true);
  },
);

test("long lists, rules, snake_case and anything in a code fence are parsed", () => {
  const fenced = `\`\`\`json\n${"[".repeat(5000)}\n\`\`\``;
  const text = ["> - **one**\n".repeat(5000), "-".repeat(200), "a_b ".repeat(5000), fenced].join("\n");
  expect(nestsTooDeeply(text)).toBe(false);
});
