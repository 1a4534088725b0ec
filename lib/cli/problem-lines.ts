import type { FileReport, Problem } from "../definitions/types.ts";
import { oneLine } from "./printable.ts";

/** `path:line:` first, which editors and terminals turn into a link. */
export function problemLines({ path, errors, warnings }: Pick<FileReport, "path" | "errors" | "warnings">): string[] {
  const linesOf = (level: string, problems: Problem[]): string[] =>
    problems.flatMap(({ line, message, fix }) => [
      oneLine(`${path}:${line}: ${level}: ${message}`),
      `  fix: ${oneLine(fix)}`,
    ]);
  return [...linesOf("error", errors), ...linesOf("warning", warnings)];
}
