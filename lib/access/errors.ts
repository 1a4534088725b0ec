import type { Logger } from "pino";
import type { z } from "zod";
import type { Refusal } from "../journal/action-schema.ts";

const STATUSES = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unreadable: 422,
  rate_limited: 429,
  store_fenced: 503,
  store_unavailable: 503,
  store_full: 507,
};
type ErrorCode = keyof typeof STATUSES;

export function requestError(code: ErrorCode, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** What the caller is told. An error with no known code is our fault: it is logged, and its words stay in the log. */
export function failureOf(error: unknown, log: Logger): { status: number; body: Refusal } {
  const { code = "", message = "" } = (error ?? {}) as { code?: string; message?: string };
  if (!Object.hasOwn(STATUSES, code)) {
    log.error({ err: error }, "A request failed");
    return { status: 500, body: { ok: false, error: "internal: The request failed. The server's log has the cause." } };
  }
  // A message may bring a more exact code of its own, such as `session_not_found`.
  const text = /^[a-z]+(_[a-z]+)+: /.test(message) ? message : `${code}: ${message}`;
  return { status: STATUSES[code as ErrorCode], body: { ok: false, error: text } };
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 5).map(({ path, message }) => `${path.join(".") || "input"}: ${message}`);
  throw requestError("bad_request", issues.join("; "));
}
