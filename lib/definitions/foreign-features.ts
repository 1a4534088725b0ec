import type { Document } from "./read-document.ts";

/** Warns of what a file asks of another product and we never do. */
export function warnOfForeignFeatures(
  { fields, body, bodyLine, findings }: Document,
  { honoursDisallowed = false } = {},
): void {
  if (fields.mentions("hooks")) fields.warn("hooks", "hooks are never run.", "Remove them, or do that work in a tool.");
  if (fields.mentions("disallowed-tools") && !honoursDisallowed) {
    fields.warn("disallowed-tools", "disallowed-tools has no effect.", "List the tools that are allowed instead.");
  }
  const shell = body.search(/(?<=^|\s)!`[^`\n]|^```!/m);
  if (shell < 0) return;
  findings.warnings.push({
    line: bodyLine + body.slice(0, shell).split("\n").length - 1,
    message: "Inline shell (!`command`) is never run; the model sees it as text.",
    fix: "Have the instructions call a tool instead.",
  });
}
