import { type Entry, indentOf, isBlank, isComment, outline, spaced } from "./outline.ts";
import { Refusal } from "./refusal.ts";
import { type Sections, sectionsOf } from "./sections.ts";
import { parseYaml } from "./strict-yaml.ts";

export type Frontmatter = Sections & { entries: Entry[]; data: Record<string, unknown> };

/** A comment after a plain value. `#4` and `#general` are part of a sentence. */
export const TRAILING_COMMENT = /(?:^|\s)#(?:\s.*)?$/s;
const YAML_SYNTAX = /^(?:["'|>]|[&*][\w-]+(?:\s|$)|!!)/;
const COLLECTION = /^(?:[[{]|-(?:\s|$))/;

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function below(lines: string[], entry: Entry): string[] {
  return lines.slice(entry.start + 1, entry.end).map(spaced);
}

/** The value's lines without their indentation and comments. */
function valueLines(lines: string[], entry: Entry): string[] {
  const all = [entry.inline, ...below(lines, entry).filter((line) => !isComment(line))];
  return all.map((line) => line.replace(entry.prose ? TRAILING_COMMENT : /(?:^|\s)#.*$/s, "").trim());
}

/** What a person meant by a value that is not YAML: a list if it has dashes, else its words, folded as YAML folds. */
function asTyped(lines: string[], entry: Entry): string | string[] | null {
  const typed = valueLines(lines, entry);
  const filled = typed.filter(Boolean);
  const dashed = !entry.prose && !typed[0] && filled.length > 0 && filled.every((line) => /^[-*•]/.test(line));
  if (dashed) return filled.map((line) => line.slice(1).trim());
  const text = typed.join("\n").trim();
  const folded = text.replace(/\n+/g, (breaks) => breaks.slice(1) || " ").replace(/^[|>][+-]?\s+/, "");
  if (/^(?:|~|null)$/i.test(folded)) return null;
  if (/^".*"$/s.test(folded))
    return folded.slice(1, -1).replace(/\\(["\\n])/g, (_, next) => (next === "n" ? "\n" : next));
  return /^(?:'.*'|“[^“”]*”)$/s.test(folded) ? folded.slice(1, -1) : folded;
}

/** Each value is read by itself, so one that is not YAML cannot spoil the others. */
function valueOfEntry(lines: string[], entry: Entry): unknown {
  if (entry.children.length) return mapOf(lines, entry.children);
  const opening = /^[^#]/.test(entry.inline) ? entry.inline : (valueLines(lines, entry).find(Boolean) ?? "");
  if (YAML_SYNTAX.test(opening) || (!entry.prose && COLLECTION.test(opening))) {
    const yaml = [`${" ".repeat(entry.indent)}value: ${entry.inline}`, ...below(lines, entry)].join("\n");
    const parsed = parseYaml(yaml, entry.start + 1);
    if ("value" in parsed && isMap(parsed.value) && Object.keys(parsed.value).length === 1) return parsed.value.value;
  }
  return asTyped(lines, entry);
}

function mapOf(lines: string[], entries: Entry[]): Record<string, unknown> {
  return Object.fromEntries(entries.map((entry) => [entry.key, valueOfEntry(lines, entry)]));
}

function usesAliases(text: string): boolean {
  const anchors = new Set(text.match(/(?<=\s&)[\w-]+/g));
  return anchors.size > 0 && (text.match(/(?<=[\s[,]\*)[\w-]+/g) ?? []).some((name) => anchors.has(name));
}

/** A heading with prose under it is the body: the fence that seemed to close the frontmatter is a rule further down. */
function refuseSwallowedBody(lines: string[], entries: Entry[]): void {
  for (const entry of entries) {
    const own = lines.slice(entry.start, entry.end);
    if (entry.prose && (entry !== entries.at(-1) || /(?:"|<\/\w+>)\s*$/.test(own.at(-1) ?? ""))) continue;
    const heading = own.findIndex((line, index) => /^#+ /.test(line) && isBlank(own[index - 1] ?? "-"));
    const next = own.slice(heading).find((line) => !isBlank(line) && !isComment(line));
    if (heading < 0 || !next || indentOf(next) > 0 || /^[-\]}]/.test(next)) continue;
    const fix = "Add a line of three hyphens (---) above this heading.";
    throw new Refusal("invalid_definition", "The frontmatter is never closed.", fix, entry.start + heading + 1);
  }
}

/** Reads the frontmatter as YAML where it is YAML, and as the text that was typed where it is not. */
export function readFrontmatter(source: string): Frontmatter {
  const sections = sectionsOf(source);
  const { lines, head } = sections;
  if (!head) return { ...sections, entries: [], data: {} };
  const entries = outline(lines, head.start, head.end);
  refuseSwallowedBody(lines, entries);
  const text = lines.slice(head.start, head.end).map(spaced).join("\n");
  if (entries.length && !usesAliases(text)) return { ...sections, entries, data: mapOf(lines, entries) };
  // Aliases tie values together, and JSON has no outline: either is read whole, and has to be valid.
  const firstLine = head.start + 1;
  const parsed = parseYaml(text, firstLine);
  const fix = "Write one `key: value` a line, and indent the keys of one map alike.";
  if ("error" in parsed) {
    throw new Refusal("invalid_definition", `The frontmatter cannot be read: ${parsed.error}.`, fix, parsed.line);
  }
  const data = parsed.value || {};
  if (!isMap(data)) throw new Refusal("invalid_definition", "The frontmatter holds no keys.", fix, firstLine);
  return { ...sections, entries, data };
}
