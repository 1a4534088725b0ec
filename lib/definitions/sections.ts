import { FAMILIAR_KEYS, normalKey } from "./keys.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { Refusal } from "./refusal.ts";

/** A file's lines, and which of them are the frontmatter: from `start` up to the closing fence at `end`. */
export type Sections = { lines: string[]; head?: { start: number; end: number }; body: string };

const OPENING = /^\s*-{3,}\s*(?:ya?ml\s*|#.*)?$/;
const CLOSING = /^(?:-{3,}|\.{3})\s*$/;
const ASIDE = /^\s*(?:$|#|```|<!--)/;

export function refuseIfTooLarge(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Refusal("file_too_large", "The file is larger than 1 MB.", "Split it into smaller files.");
}

function setsKey(line = ""): boolean {
  return FAMILIAR_KEYS.has(normalKey(/^\s*([\w-]+)\s*:/.exec(line)?.[1] ?? ""));
}

/** A title or a licence comment may stand above the frontmatter. A rule under a title is no frontmatter. */
function findOpening(lines: string[]): number | undefined {
  let inComment = false;
  let atTop = true;
  for (const [index, line] of lines.entries()) {
    if (!inComment && OPENING.test(line)) return atTop || setsKey(lines[index + 1]) ? index : undefined;
    if (!inComment && !ASIDE.test(line)) return undefined;
    inComment = (inComment || line.includes("<!--")) && !line.includes("-->");
    atTop &&= !line.trim();
  }
  return undefined;
}

/** Keys above the body with no fence would be read as prose, and a limit that they set would be lost. */
function refuseUnfencedKeys(lines: string[]): void {
  const at = lines.slice(0, 5).findIndex((line) => /^(?:description|allowed-tools|tools|delegates|agents):/.test(line));
  if (at < 0) return;
  const fix = "Put a line of three hyphens (---) above the keys, at the top of the file, and another below them.";
  throw new Refusal("invalid_definition", "The frontmatter is never opened.", fix, at + 1);
}

export function sectionsOf(source: string): Sections {
  refuseIfTooLarge(Buffer.byteLength(source));
  if (source.includes("\0")) {
    throw new Refusal("file_unreadable", "The file holds NUL bytes, as UTF-16 does.", "Save it as UTF-8 text.");
  }
  const lines = source.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
  const opening = findOpening(lines);
  if (opening === undefined) {
    refuseUnfencedKeys(lines);
    return { lines, body: lines.join("\n").trim() };
  }
  const margin = lines[opening]?.indexOf("-") ?? 0;
  const closes = (line: string): boolean => line.search(/\S/) <= margin + 1 && CLOSING.test(line.trimStart());
  const end = lines.findIndex((line, index) => index > opening && closes(line));
  if (end < 0) {
    const fix = "Add a line of three hyphens (---) after its last key.";
    throw new Refusal("invalid_definition", "The frontmatter is never closed.", fix, opening + 1);
  }
  const body = lines.slice(end + 1).join("\n");
  return { lines, head: { start: opening + 1, end }, body: body.trim() };
}
