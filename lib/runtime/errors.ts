import type { z } from "zod";
import { describeIssues } from "../tools/input.ts";
import type { RequestErrorCode } from "./types.ts";

export function requestError(code: RequestErrorCode, message: string): Error {
  return Object.assign(new Error(message), { code });
}

export function sessionNotFound(sessionId: string): Error {
  return requestError("not_found", `session_not_found: there is no session "${sessionId.slice(0, 100)}".`);
}

export function unavailable(cause: string): Error {
  return Object.assign(new Error(`${cause} Try again in a moment.`), { code: "store_unavailable" });
}

export function codeOf(error: unknown): string | undefined {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : undefined;
}

export function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { issues } = result.error;
  const tooLarge = issues.some((issue) => issue.code === "too_big" && Number(issue.maximum) >= 10_000);
  throw requestError(tooLarge ? "too_large" : "bad_request", describeIssues(issues));
}
