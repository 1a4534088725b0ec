import { Fields, type Findings } from "./fields.ts";
import { readFrontmatter } from "./frontmatter.ts";
import { FAMILIAR_KEYS } from "./keys.ts";
import { type Entry, isBlank } from "./outline.ts";
import { problemOf } from "./refusal.ts";
import type { FileReport } from "./types.ts";

/** A file's report, and its definition unless the report holds an error. */
export type Reading<Definition> = { definition?: Definition; report: FileReport };
export type Document = { fields: Fields; body: string; bodyLine: number; hasFrontmatter: boolean; findings: Findings };

/** A key indented under a one-line value is read as more of that value, which is rarely what was meant. */
function warnOfSwallowedKeys(lines: string[], entries: Entry[], findings: Findings): void {
  for (const entry of entries) {
    warnOfSwallowedKeys(lines, entry.children, findings);
    if (!/^[^|>#&{[]/.test(entry.inline)) continue;
    const own = lines.slice(entry.start + 1, entry.end);
    const at = own.findIndex((line) => FAMILIAR_KEYS.has(/^\s+([\w-]+):/.exec(line)?.[1] ?? ""));
    if (at < 0 || own.slice(0, at).some((line) => isBlank(line) || line.includes("<"))) continue;
    const message = `This line is indented, so it is read as part of ${entry.key}.`;
    const fix = "If it is a key of its own, indent it like the key above.";
    findings.warnings.push({ line: entry.start + at + 2, message, fix });
  }
}

export function openDocument(source: string, findings: Findings): Document {
  const { data, entries, head, body, lines } = readFrontmatter(source);
  warnOfSwallowedKeys(lines, entries, findings);
  const fields = new Fields(data, entries, findings, head?.start);
  const bodyLine = lines.findIndex((line, index) => index > (head?.end ?? -1) && !isBlank(line)) + 1;
  return { fields, body, bodyLine, hasFrontmatter: head !== undefined, findings };
}

export function emptyReport({ path, kind, name }: Pick<FileReport, "path" | "kind" | "name">): FileReport {
  return { path, kind, name, description: "", errors: [], warnings: [] };
}

/** The one way in for every kind of file. Nothing in the file can make it throw. */
export function readDocument<Definition extends { description: string }>(
  identity: Pick<FileReport, "path" | "kind" | "name">,
  source: string,
  read: (document: Document) => Definition,
): Reading<Definition> {
  const report = emptyReport(identity);
  let definition: Definition | undefined;
  try {
    definition = read(openDocument(source, report));
    report.description = definition.description;
  } catch (error) {
    report.errors.push(problemOf(error));
  }
  for (const problems of [report.errors, report.warnings]) problems.sort((a, b) => a.line - b.line);
  return report.errors.length ? { report } : { definition, report };
}
