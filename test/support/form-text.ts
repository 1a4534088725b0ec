import fc from "fast-check";

const PIECES = [
  "word",
  "é",
  " ",
  "  ",
  "\n",
  "\n",
  "\r\n",
  "\t",
  ": ",
  " # ",
  "---",
  "- ",
  "null",
  "1",
  "tools:",
  "\u00a0",
];

/** Text that YAML, or a frontmatter's fences, would trip over. */
export const awkwardText = fc
  .array(fc.constantFrom(...PIECES, ..."#\"'“”[]{}*&|>\\$"), { maxLength: 8 })
  .map((parts) => parts.join(""));

export const someOf = (...names) => fc.shuffledSubarray(names);
export const orNull = (arbitrary) => fc.option(arbitrary, { freq: 3 });
