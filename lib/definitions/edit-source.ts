import { isDeepStrictEqual } from "node:util";
import { type Frontmatter, isMap, readFrontmatter } from "./frontmatter.ts";
import { normalKey } from "./keys.ts";
import { type Entry, isComment } from "./outline.ts";
import { problemOf, Refusal } from "./refusal.ts";
import { commentsOf, entryLines, marginOf, rewrittenEntry, type Style } from "./write-entry.ts";

type Data = Record<string, unknown>;
type Splice = { start: number; end: number; lines: string[] };

const lineEndOf = (source: string): string => /\r\n|\r|\n/.exec(source)?.[0] ?? "\n";
const withEnds = (source: string): string[] => source.split(/(?<=\n|\r(?!\n))/);

/** Replaces lines. Every other line keeps its bytes, its own line ending included. */
function spliced(source: string, splices: Splice[]): string {
  let parts = withEnds(source);
  for (const { start, end, lines } of splices.toSorted((a, b) => b.start - a.start)) {
    parts = [...parts.slice(0, start), ...lines.map((line) => line + lineEndOf(source)), ...parts.slice(end)];
  }
  return parts.join("");
}

/** Keys match in any spelling, but agents' names only exactly. */
const matches = (written: string, path: string[], depth: number): boolean =>
  (depth === 1 && path[0] === "agents" ? written : normalKey(written)) === path[depth];

/** A copy of the data with a value at the path. Taking a map's last key away takes the map away. */
function withValue(data: unknown, path: string[], value: unknown, depth = 0): unknown {
  if (depth === path.length) return value;
  const pairs = Object.entries(isMap(data) ? data : {});
  const [key = path[depth], old] = pairs.findLast(([written]) => matches(written, path, depth)) ?? [];
  const inner = withValue(old, path, value, depth + 1);
  const others = pairs.filter(
    ([written]) => !matches(written, path, depth) || (written === key && inner !== undefined),
  );
  const next = inner === undefined ? others : [...others, [key, inner]];
  return next.length || depth === 0 ? Object.fromEntries(next) : undefined;
}

/** Goes down the outline as far as it reaches, and rewrites, adds or removes one entry there. */
function splicesFor({ lines, entries, head }: Frontmatter, wanted: Data, path: string[], style: Style): Splice[] {
  function within(siblings: Entry[], data: Data, depth: number): Splice[] {
    const same = siblings.filter((each) => matches(each.key, path, depth));
    const key = Object.keys(data).findLast((each) => matches(each, path, depth));
    const removed = same.filter((each) => each.key !== key);
    const removals = removed.map((each) => ({
      start: each.start,
      end: each.end,
      lines: commentsOf(lines, each),
    }));
    if (key === undefined) return removals;
    const [entry, value] = [same.findLast((each) => each.key === key), data[key]];
    if (entry?.children.length && depth + 1 < path.length && isMap(value)) {
      return [...removals, ...within(entry.children, value, depth + 1)];
    }
    if (entry) return [...removals, { ...entry, lines: rewrittenEntry(lines, entry, value, style) }];
    const end = siblings.at(-1)?.end ?? head?.end ?? 0;
    const margin = siblings[0] ? marginOf(lines[siblings[0].start]) : "";
    return [{ start: end, end, lines: entryLines(key, value, margin, style) }];
  }
  return within(entries, wanted, 0);
}

/** For a frontmatter that cannot be edited in place: one line of JSON, or a value that others refer to by alias. */
function wholeHead({ lines, head }: Frontmatter, wanted: Data, style: Style): Splice[] {
  const { start = 0, end = 0 } = head ?? {};
  const entries = Object.entries(wanted).flatMap(([key, value]) => entryLines(key, value, "", style));
  const comments = lines.slice(start, end).filter((line) => isComment(line) && !marginOf(line));
  return [{ start, end, lines: [...comments, ...entries] }];
}

function readsAs(source: string, wanted: Data): boolean {
  const asText = (_: string, value: unknown): unknown =>
    /^(?:boolean|number)$/.test(typeof value) ? `${value}` : value;
  try {
    return isDeepStrictEqual(readFrontmatter(source).data, JSON.parse(JSON.stringify(wanted, asText)));
  } catch (error) {
    if ((error as Refusal).code === "file_too_large") throw error;
    return !problemOf(error);
  }
}

/** The least invasive edit that reads back as `wanted`, so that an edit can never change another key unnoticed. */
function firstFaithful(source: string, file: Frontmatter, wanted: Data, edit: (style: Style) => Splice[]): string {
  for (const attempt of [edit, (style: Style): Splice[] => wholeHead(file, wanted, style)]) {
    for (const style of ["natural", "quoted"] as const) {
      const edited = spliced(source, attempt(style));
      if (readsAs(edited, wanted)) return edited;
    }
  }
  throw new Refusal("invalid_definition", "This change cannot be written into the file.", "Edit the file as text.");
}

function withFrontmatter(source: string): string {
  if (readFrontmatter(source).head) return source;
  const end = lineEndOf(source);
  return source.replace(/^\uFEFF?/, (mark) => `${mark}---${end}---${end}`);
}

/** Sets the value at a path of the frontmatter, or removes it if it is undefined. */
export function setValue(original: string, path: string[], value: unknown): string {
  const source = withFrontmatter(original);
  const file = readFrontmatter(source);
  const wanted = withValue(file.data, path, value) as Data;
  return firstFaithful(source, file, wanted, (style) => splicesFor(file, wanted, path, style));
}

/** Gives the agents of a skill new names and a new order. Each keeps its own lines, and the comments above it. */
export function arrangeAgents(source: string, names: { from: string; to: string }[]): string {
  const file = readFrontmatter(source);
  const team = Object.entries(file.data).findLast(([key]) => normalKey(key) === "agents")?.[1] as Data;
  const agents = Object.fromEntries(names.map(({ from, to }) => [to, team[from]]));
  const wanted = withValue(file.data, ["agents"], agents) as Data;
  const parent = file.entries.findLast((entry) => normalKey(entry.key) === "agents");
  return firstFaithful(source, file, wanted, (style) => {
    if (!parent?.children.length || style === "quoted") return splicesFor(file, wanted, ["agents"], style);
    const lines = names.flatMap(({ from, to }) => {
      const at = parent.children.findLastIndex(({ key }) => key === from);
      const { start = 0, end = 0 } = parent.children[at] ?? {};
      const above = file.lines.slice(parent.children[at - 1]?.end ?? parent.start + 1, start);
      return [...above, ...file.lines.slice(start, end).map((line, index) => (index ? line : line.replace(from, to)))];
    });
    return [{ start: parent.start + 1, end: parent.children.at(-1)?.end ?? parent.end, lines }];
  });
}

/** Replaces the body. The blank space around it stays, and so does the ending of each line that was there before. */
export function setBody(original: string, body: string): string {
  const source = withFrontmatter(original);
  const end = lineEndOf(source);
  const parts = withEnds(source);
  const head = parts.splice(0, (readFrontmatter(source).head?.end ?? 0) + 1).join("");
  const old = parts.join("");
  if (!old.trim()) return head.replace(/(?<![\r\n])$/, end) + (body && `${end}${body.replaceAll("\n", end)}${end}`);
  const oldEnds = new Map(parts.map((part) => [part.replace(/[\r\n]+$/, ""), /[\r\n]*$/.exec(part)?.[0]]));
  const text = body.replace(/([^\n]*)\n|[^\n]+$/g, (all, line?: string) =>
    line === undefined ? all : line + ((line && oldEnds.get(line)?.replace(/^\r$/, end)) || end),
  );
  return head + marginOf(old) + text + old.slice(old.trimEnd().length);
}
