import { Document, visit } from "yaml";
import { TRAILING_COMMENT } from "./frontmatter.ts";
import { type Entry, isBlank, isComment } from "./outline.ts";

/** `natural` is how a person would write a value. `quoted` is for text that would be misread that way. */
export type Style = "natural" | "quoted";

/** `key: value` as lines of valid YAML, with lists of names on one line. */
export function entryLines(key: string, value: unknown, margin: string, style: Style): string[] {
  if (style === "quoted") return [`${margin}${JSON.stringify(key)}: ${JSON.stringify(value)}`];
  const document = new Document({ [key]: value }, { aliasDuplicateObjects: false });
  visit(document, {
    Seq: (_, list) => {
      list.flow = true;
    },
  });
  const text = document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
  const lines = text.slice(0, -1).split("\n");
  return lines.map((line) => line && margin + line);
}

export const marginOf = (line = ""): string => /^\s*/.exec(line)?.[0] ?? "";

function commentOn(text: string, prose: boolean): string {
  const unquoted = text.replace(/(?<=^|[[{,:-]\s?)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/g, '""');
  const at = unquoted.search(prose ? TRAILING_COMMENT : /(?:^|\s)#/);
  return at < 0 ? "" : unquoted.slice(unquoted.slice(0, at).trimEnd().length).replace(/^#/, " #");
}

/** A list with an item on each line stays so, and the items that remain keep their own lines and comments. */
function editedItems(below: string[], items: unknown[]): string[] | undefined {
  const dash = /^\s*- +/.exec(below.find((line) => !isBlank(line) && !isComment(line)) ?? "")?.[0];
  if (!dash || !items.length) return undefined;
  const kept = new Map<unknown, string[]>();
  let asides: string[] = [];
  for (const line of below) {
    const item = line.replace(/^\s*- +|\s+#.*$/g, "").replace(/^["']|["']$/g, "");
    if (isBlank(line) || isComment(line)) asides.push(line);
    else if (items.includes(item) && !kept.has(item)) kept.set(item, [...asides.splice(0), line]);
  }
  asides = asides.filter(isComment);
  const written = (item: unknown): string => dash + new Document(item).toString({ lineWidth: 0 }).trim();
  return [...items.flatMap((item) => kept.get(item) ?? written(item)), ...asides];
}

/** The comments under an entry's key. Within prose, a `#` line is the text's. */
function commentsUnder(lines: string[], entry: Entry): string[] {
  if (entry.prose || /^[|>]/.test(entry.inline)) return [];
  const texts = entry.children.filter(({ prose }) => prose);
  const isText = (index: number): boolean => texts.some(({ start, end }) => start < index && index < end);
  const own = lines.slice(entry.start + 1, entry.end).filter((_, offset) => !isText(entry.start + 1 + offset));
  return own.map((line) => commentOn(line.trim(), true).trim()).filter(Boolean);
}

/** What remains of an entry that is removed: its comments, each on a line of its own. A map's go with it. */
export function commentsOf(lines: string[], entry: Entry): string[] {
  const comments = entry.children.length
    ? []
    : [commentOn(entry.inline, entry.prose).trim(), ...commentsUnder(lines, entry)];
  return comments.filter(Boolean).map((comment) => marginOf(lines[entry.start]) + comment);
}

/** The lines that give an entry a new value, with its key spelt as before and its comments kept. */
export function rewrittenEntry(lines: string[], entry: Entry, value: unknown, style: Style): string[] {
  const [keyLine = "", ...below] = lines.slice(entry.start, entry.end);
  const items = style === "natural" && Array.isArray(value) && !/^[^#]/.test(entry.inline) && editedItems(below, value);
  if (items) return [keyLine, ...items];
  const [first = "", ...rest] = entryLines(entry.key, value, marginOf(keyLine), style);
  return [
    ...commentsUnder(lines, entry).map((comment) => marginOf(keyLine) + comment),
    first + commentOn(entry.inline, entry.prose),
    ...rest,
  ];
}
