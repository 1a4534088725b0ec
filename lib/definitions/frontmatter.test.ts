import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { expectedSamples, known, markdown, sample, told } from "../../test/support/definition-files.ts";
import { readFrontmatter } from "./frontmatter.ts";
import { readSkill } from "./read-skill.ts";
import { readSubagent } from "./read-subagent.ts";
import { readWorker } from "./read-worker.ts";

const read = (source) => readSkill({ name: "notes", source }, known);
const TAIL = "\nallowed-tools: fetch";

describe("a file as people type it", () => {
  test.each([
    ["a colon", "description: Use when: late", "Use when: late"],
    ["a hash in a sentence", "description: Fix #4 in #general # why", "Fix #4 in #general"],
    ["a quoted first word", 'description: "Tidy" the notes', '"Tidy" the notes'],
    ["quotes within quotes", 'description: "Say "hi" first"', 'Say "hi" first'],
    ["an apostrophe within quotes", "description: 'It's late'", "It's late"],
    ["a backslash within quotes", 'description: "Open C:\\docs"', "Open C:\\docs"],
    ["curly quotes", "description: “Tidy up”", "Tidy up"],
    ["a bracket first", "description: [beta] Tidy", "[beta] Tidy"],
    ["bold first", "description: **Tidy** notes", "**Tidy** notes"],
    ["a number", "description: 1.10", "1.10"],
    ["no space after the colon", "description:Tidy", "Tidy"],
    ["a full-width colon", "description：整理", "整理"],
    ["text on the next line", "description:\n  Use when: late\n  or lost", "Use when: late or lost"],
    ["a second paragraph", "description: Tidy.\n\n  Keywords: a, b", "Tidy.\nKeywords: a, b"],
    ["a block indented with tabs", "description: |\n\tOne\n\tTwo", "One\nTwo"],
    ["text after a block's mark", "description: > Tidy", "Tidy"],
    ["a quotation that is not indented", 'description: "One\n\n## Use\n\nuser: \\"go\\" now"', 'One\n\nuser: "go" now'],
    [
      "examples that are not indented",
      'description: Tidy. Examples:\n\n<example>\ncontext: late\nuser: "go"\n</example>\n<example>\nContext: x\n</example>\n',
      'Tidy. Examples:\n<example> context: late user: "go" </example> <example> Context: x </example>',
    ],
    ["a broken value under a key of another product", "description: Tidy\nmetadata:\n  a: b: c\n  d: [e", "Tidy"],
  ])("loads with %s, and the keys after it still count", (_, head, description) => {
    const { definition, report } = read(markdown(head + TAIL));
    expect(told([...report.errors, ...report.warnings])).toBe("");
    expect(definition).toMatchObject({ description, allowedTools: ["fetch"] });
  });

  test.each([
    ["a licence comment above", `<!--\nMIT\n-->\n${markdown(`description: Tidy${TAIL}`)}`],
    ["a code fence above", `\`\`\`skill\n${markdown(`description: Tidy${TAIL}`)}`],
    ["a longer closing rule", `---\ndescription: Tidy${TAIL}\n------\nBody.`],
    ["carriage returns alone", markdown(`description: Tidy${TAIL}`).replaceAll("\n", "\r")],
    ["every line indented", markdown(`description: Tidy${TAIL}`).replace(/^/gm, "  ")],
    ["one stray space before a key", markdown("description: Tidy\n allowed-tools: fetch")],
    ["keys in another spelling", markdown("DESCRIPTION : Tidy\nallowedTools: fetch")],
    ["JSON for frontmatter", markdown('{\n  "description": "Tidy",\n  "allowed-tools": ["fetch"]\n}')],
    ["a list closed at the margin", markdown('description: Tidy\nallowed-tools: [\n  "fetch",\n]')],
    ["a list at the margin", markdown("description: Tidy\nallowed-tools:\n- fetch # web")],
    ["an alias", markdown("description: Tidy\nx: &web [fetch]\nallowed-tools: *web")],
  ])("reads the same with %s", (_, source) => {
    expect(read(source).definition).toMatchObject({ description: "Tidy", allowedTools: ["fetch"], body: "Body." });
  });

  test("of two equal keys the later counts, and the warning names both lines", () => {
    const { definition, report } = read(markdown("description: One\nDescription: Two"));
    expect(definition.description).toBe("Two");
    expect(told(report.warnings)).toMatch(/^3: .*also set on line 2/);
  });

  test("a key indented under a value is pointed out", () => {
    const { report } = read(markdown("description: Tidy\n  allowed-tools: fetch"));
    expect(told(report.warnings)).toMatch(/^3: .*read as part of description/);
  });
});

test.each([
  ["keys with no opening fence", "description: Tidy\n---\nBody.", /^1: .*never opened/],
  [
    "a rule in the body of an unclosed file",
    "---\ndescription: A\n\n# Notes\n\nText\n\n---\nMore",
    /^4: .*never closed/,
  ],
  ["a list for frontmatter", markdown("- a\n- b"), /holds no keys/],
  ["more than 1 MB", markdown("description: A", "é".repeat(530_000)), /larger than 1 MB/],
  ["UTF-16", Buffer.from(markdown("description: A"), "utf16le").toString(), /Save it as UTF-8/],
  ["deep brackets", markdown(`description: A\nx: ${"[".repeat(500_000)}`), /^3: .*32 levels/],
  ["deep dashes", markdown(`x:\n  ${"- ".repeat(200_000)}`), /32 levels/],
  ["deep indentation", markdown(Array.from({ length: 999 }, (_, n) => `${" ".repeat(n)}a:`).join("\n")), /32 levels/],
  [
    "an alias explosion",
    markdown(
      `a0: &a0 [x]\n${Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n")}`,
    ),
    /aliases expand/,
  ],
])("refuses %s", (_, source, error) => {
  const { definition, report } = read(source);
  expect(definition).toBeUndefined();
  expect(told(report.errors)).toMatch(error);
});

describe("for any input", () => {
  const pieces = [
    ..."description agents prompt prompt-ref agent-ref tools skills keywords __proto__ a <<"
      .split(" ")
      .map((k) => `${k}:`),
    "\n",
    "\n",
    "\n  ",
    "\n    ",
    "\n\t",
    "\r\n",
    " ",
    "---",
    "- ",
    "#",
    "&a ",
    "*a",
    "|",
    ">",
    "? ",
    "!!",
    "x",
    "é",
    ..."[]{},\"'\\",
  ];
  const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));

  test("there is a definition or an error, and each problem has a line of the file and a fix", () => {
    const property = fc.property(
      fc.nat(),
      noise,
      fc.constantFrom(...Object.keys(expectedSamples)),
      (at, text, path) => {
        const original = sample(path);
        const cut = at % original.length;
        for (const source of [markdown(text), original.slice(0, cut) + text + original.slice(cut)]) {
          const file = { id: "a", name: "a", path: "a.md", source };
          for (const { definition, report } of [readSkill, readWorker, readSubagent].map((each) => each(file, known))) {
            expect(definition === undefined).toBe(report.errors.length > 0);
            const lines = source.split(/\r\n|\r|\n/).length;
            const problems = [...report.errors, ...report.warnings];
            expect(problems.filter(({ line, fix }) => !(line >= 1 && line <= lines && fix))).toEqual([]);
          }
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test("what a YAML library writes reads back as it was", () => {
    const key = fc.constantFrom("a", "b-c", "tools", "model", "metadata", "agents", "x y");
    const text = fc.oneof(noise, fc.string()).map((each) => `${each}.`.trim().replace(/^([\w-]+):(?=\S)/, "$1 "));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(key, tie("value")),
      ),
    }));
    const style = fc.record({
      indent: fc.constantFrom(2, 4),
      indentSeq: fc.boolean(),
      lineWidth: fc.constantFrom(0, 40),
    });
    const property = fc.property(text, fc.dictionary(key, value), style, (description, rest, options) => {
      const data = { description, ...rest };
      const source = `---\n${stringify(data, { ...options, aliasDuplicateObjects: false })}---\n`;
      expect(readFrontmatter(source).data).toEqual(data);
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
