import type { Fields } from "./fields.ts";
import { isMap } from "./frontmatter.ts";
import type { Known } from "./known.ts";
import { BETWEEN_NAMES, splitNames } from "./names.ts";
import { quote } from "./suggest.ts";

/** Claude Code's tools, with our equals where we have any. */
export const CLAUDE_TOOLS: ReadonlyMap<string, string[]> = new Map([
  ["read", ["readFile", "readFolderFile"]],
  ["write", ["writeFile"]],
  ["edit", ["writeFile"]],
  ["multiedit", ["writeFile"]],
  ["ls", ["listFiles", "listFolder"]],
  ["glob", ["listFiles", "listFolder"]],
  ["grep", ["searchFolder"]],
  ["webfetch", ["fetch"]],
  ["websearch", ["search"]],
  ..."bash bashoutput killshell killbash task agent skill todowrite todoread notebookread notebookedit slashcommand askuserquestion exitplanmode"
    .split(" ")
    .map((name): [string, string[]] => [name, []]),
]);

export const EVERY_TOOL = "*";

/** The names under a key, as a list, a typed line, or a map of switches such as `{ write: true }`. */
export function toolNames(fields: Fields, key: string): string[] | undefined {
  const value = fields.raw(key);
  if (value === undefined) return undefined;
  const items = isMap(value) ? Object.keys(value).filter((name) => value[name] === "true") : [value].flat();
  // YAML reads the item `Bash(npm run: *)` as a map of one pair.
  const typed = items.map((item) => (isMap(item) ? Object.keys(item).join(" ") : typeof item === "string" ? item : ""));
  // Joined first, because YAML also cuts `[Bash(a, b)]` at the comma.
  const names = splitNames(typed.join(", "), BETWEEN_NAMES);
  if (names.length === 1 && /^none$/i.test(names[0] ?? "")) return [];
  return /^all(?: tools)?$/i.test(names.join(" ")) ? [EVERY_TOOL] : [...new Set(names)];
}

/** What Claude Code calls `mcp__server__tool` is `server__tool` here. */
export function mcpKeyOf(name: string): string | undefined {
  return /^mcp__([\w-]+__[\w-]+)$/.exec(name)?.[1];
}

function isForeign(name: string): boolean {
  return /[()*]/.test(name) || (/^[A-Z]/.test(name) && CLAUDE_TOOLS.has(name.toLowerCase()));
}

export function warnOfMissing(fields: Fields, key: string, names: string[], why: string, fix: string): void {
  if (!names.length) return;
  const more = names.length > 20 ? ` and ${names.length - 20} more` : "";
  fields.warn(key, `${names.slice(0, 20).map(quote).join(", ")}${more} in ${key}: ${why}`, fix);
}

/**
 * The catalog keys under a key. Another product's tools are dropped, which can leave an empty list: no tools, never all.
 * A name that is merely unknown stays, because it may belong to an MCP server that is still starting.
 */
export function toolKeys(fields: Fields, key: string, isKnown: Known["tools"]): string[] | undefined {
  const names = toolNames(fields, key)?.map((name) => (isKnown(name) ? name : (mcpKeyOf(name) ?? name)));
  if (!names) return undefined;
  const unknown = names.filter((name) => !isKnown(name));
  const foreign = unknown.filter(isForeign);
  const equals = new Set(foreign.flatMap((name) => CLAUDE_TOOLS.get(name.toLowerCase()) ?? []));
  const instead = equals.size ? `The nearest here: ${[...equals].join(", ")}.` : "Name each tool by its catalog key.";
  warnOfMissing(fields, key, foreign, "no such tool here, so it is not granted.", instead);
  const absent = unknown.filter((name) => !isForeign(name));
  const check = "Check the spelling, or add the tool in muster.config.ts or .mcp.json.";
  warnOfMissing(fields, key, absent, "not in the catalog, so it is not offered until it is.", check);
  return names.filter((name) => isKnown(name) || !isForeign(name));
}
