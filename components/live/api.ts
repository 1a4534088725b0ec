import { nanoid } from "nanoid";
import type { ActionInput, ActionName } from "@/lib/journal/action-schema.ts";

/** `code` is a refusal's own code, `unreachable`, or `http_` and the status. The message is for a person. */
type ApiError = Error & { code: string };

function apiError(code: string, message: string): ApiError {
  return Object.assign(new Error(message), { code });
}

export function codeOf(error: unknown): string | undefined {
  return (error as Partial<ApiError> | undefined)?.code;
}

/** Resolves only to a 2xx response, and otherwise rejects with an `ApiError`. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: unknown) => {
    if (init?.signal?.aborted) throw error;
    throw apiError("unreachable", "Cannot reach the Musterboard server. Check that it is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) throw apiError("http_401", "You are signed out. Reload the page to sign in again.");
  const body: { error?: unknown } | undefined = await response.json().catch(() => undefined);
  const cause = typeof body?.error === "string" ? inWords(body.error) : `The server answered ${response.status}.`;
  throw apiError(`http_${response.status}`, cause);
}

export async function getJson<Body>(url: string, signal?: AbortSignal): Promise<Body> {
  return (await request(url, { signal })).json();
}

/** Sending the same `key` again repeats nothing. */
export async function postJson<Body>(url: string, body: unknown, key: string = nanoid()): Promise<Body> {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return (await request(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** `sessionUrl(id, "tasks", taskId)` is `/api/sessions/ID/tasks/TASK`, each part escaped. */
export function sessionUrl(sessionId: string, ...parts: string[]): string {
  return `/api/sessions/${[sessionId, ...parts].map(encodeURIComponent).join("/")}`;
}

/** Resolves once the action is committed. A refusal rejects, like any other failure, with an `ApiError`. */
export async function act<Name extends ActionName, Result = Record<string, unknown>>(
  sessionId: string,
  name: Name,
  input: ActionInput<Name>,
  key?: string,
): Promise<Result> {
  type Answer = ({ ok: true } & Result) | { ok: false; error: string; hint?: string };
  const answer = await postJson<Answer>(sessionUrl(sessionId, "actions", name), input, key);
  if (answer.ok) return answer;
  const message = [inWords(answer.error), answer.hint].filter(Boolean).join(" ");
  throw apiError(answer.error.split(":", 1)[0] ?? answer.error, message);
}

/** Drops the code that an error starts with, or spells it out when it is all there is. */
function inWords(error: string): string {
  return /^[a-z_]+$/.test(error) ? `Refused: ${error.replaceAll("_", " ")}.` : error.replace(/^[a-z_]+: /, "");
}
