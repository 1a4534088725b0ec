import type { Problem } from "./types.ts";

export type RefusalCode =
  | "invalid_definition"
  | "invalid_name"
  | "path_escape"
  | "file_not_found"
  | "file_too_large"
  | "file_unreadable"
  | "file_conflict";

/** Why a file cannot be read or written, and what to do about it. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly problem: Problem;

  constructor(code: RefusalCode, message: string, fix: string, line = 1) {
    super(`${code}: ${message} ${fix}`);
    this.code = code;
    this.problem = { line, message, fix };
  }
}

/** The problem to report for a refusal or a failure of the file system. Anything else is a bug and is thrown on. */
export function problemOf(error: unknown): Problem {
  const { problem, syscall } = error as Partial<Refusal> & { syscall?: string };
  if (problem) return problem;
  if (!syscall) throw error;
  const { code } = error as NodeJS.ErrnoException;
  const message = code === "ENOENT" ? "There is no such file or folder." : `${(error as Error).message}.`;
  return { line: 1, message, fix: "Check the path and its permissions." };
}
