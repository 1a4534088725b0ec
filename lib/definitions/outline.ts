import { FAMILIAR_KEYS, normalKey, TEXT_KEYS } from "./keys.ts";
import { MAX_NESTING } from "./limits.ts";
import { Refusal } from "./refusal.ts";

/** One `key: value` and the lines that it covers, found by indentation alone so that invalid YAML has an outline too. */
export type Entry = {
  key: string;
  indent: number;
  /** What follows the colon on the key's own line. */
  inline: string;
  start: number;
  /** One past its last line. Blank lines and comments that follow are not its own. */
  end: number;
  prose: boolean;
  /** The entries of a map written on the lines below. */
  children: Entry[];
};

const KEY = /^(?:"([^"\\]*)"|'([^']*)'|(<<|[\p{L}\p{N}_$][\p{L}\p{N}\p{M}_$./ -]{0,80}))\s*([:：])(.*)$/su;

const DIALOGUE = /^(?:user|assistant): *\\?"/i;
const FINISHED_VALUE = /^(?:[^|>#&{["']|\[.*\]$|(["']).*\1$)/;
const SAID_IN_EXAMPLES = new Set(["context", "agent"]);

export const isBlank = (line: string): boolean => !line.trim();
export const isComment = (line: string): boolean => line.trimStart().startsWith("#");

/** The line with spaces for an indentation of tabs or no-break spaces. Tabs after spaces are a text's own. */
export function spaced(line: string): string {
  const [margin] = /^\t+|^ *[\u00a0\u3000][ \u00a0\u3000]*/.exec(line) ?? [];
  return margin ? " ".repeat(margin.length * (margin[0] === "\t" ? 4 : 1)) + line.slice(margin.length) : line;
}

export function indentOf(line: string): number {
  const spaces = line.search(/[^ ]|$/);
  return line.charAt(spaces).trim() ? spaces : spaced(line).search(/[^ ]|$/);
}

export function tooDeep(line: number): Refusal {
  const message = `The frontmatter nests more than ${MAX_NESTING} levels deep.`;
  return new Refusal("invalid_definition", message, "Flatten it, or move the data to another file.", line);
}

function keyOf(line: string): { key: string; inline: string } | undefined {
  const [, double, single, plain, colon, rest = ""] = KEY.exec(line.trim()) ?? [];
  const key = double ?? single ?? plain?.trimEnd();
  if (key === undefined) return undefined;
  const wellFormed = colon === ":" && /^(?:\s|$)/.test(rest);
  return wellFormed || FAMILIAR_KEYS.has(normalKey(key)) ? { key, inline: rest.trim() } : undefined;
}

/**
 * Gives a line at the keys' own indentation that is no key to the entry that it continues. A description that runs on
 * this way holds lines such as `user: "…"`, which looked like keys until now.
 */
function adoptStray(entries: Entry[], prose: number | undefined, line: string): void {
  const last = entries.at(-1);
  const ownItem = last && !last.prose && (/^\s*[\]}]/.test(line) || (/^\s*-/.test(line) && !/^[^#]/.test(last.inline)));
  if (prose !== undefined && !ownItem) entries.length = prose + 1;
}

/** The entries of the map on these lines. None if they hold something else, such as a list. */
export function outline(lines: string[], from: number, to: number, parents: string[] = []): Entry[] {
  if (parents.length > MAX_NESTING) throw tooDeep(from + 1);
  const entries: Entry[] = [];
  const holdsNames = parents.length === 1 && parents[0] === "agents";
  let prose: number | undefined;
  for (let index = from; index < to; index++) {
    const line = lines[index] ?? "";
    const indent = indentOf(line);
    const level = entries[0]?.indent ?? indent;
    if (isBlank(line) || (isComment(line) && indent <= level)) continue;
    const found = indent <= level || isNudged(line, indent - level, entries.at(-1)) ? keyOf(line) : undefined;
    if (found && !(prose !== undefined && DIALOGUE.test(line))) {
      const isProse = !holdsNames && TEXT_KEYS.has(normalKey(found.key));
      if (isProse) prose = entries.length;
      else if (FAMILIAR_KEYS.has(found.key) && !SAID_IN_EXAMPLES.has(found.key)) prose = undefined;
      entries.push({ ...found, indent, start: index, end: index, prose: isProse, children: [] });
    } else if (indent <= level) adoptStray(entries, prose, line);
    const owner = entries.at(-1);
    if (!owner) return [];
    owner.end = index + 1;
  }
  for (const entry of entries) {
    if (entry.prose || !/^(?:&\S+\s*)?(?:#.*)?$/.test(entry.inline)) continue;
    entry.children = outline(lines, entry.start + 1, entry.end, [...parents, normalKey(entry.key)]);
  }
  return entries;
}

/** A familiar key under a finished value is indented by mistake. Under prose it may be more prose, unless by one space. */
function isNudged(line: string, extra: number, above: Entry | undefined): boolean {
  if (!above || (above.prose && extra > 1) || !FINISHED_VALUE.test(above.inline)) return false;
  return FAMILIAR_KEYS.has(/^\s*([\w-]+):(?:\s|$)/.exec(line)?.[1] ?? "");
}
