import { type Endpoint, serverName } from "./route.ts";
import { hiddenKey } from "./secrets.ts";
import type { StepFailure } from "./types.ts";

/** Why one try failed. The kinds that are not a `StepFailure` are worth another try. */
export type Fault = {
  kind: Exclude<StepFailure, "unavailable"> | "rate-limit" | "unreachable" | "stalled" | "broken";
  message: string;
  retryAfterMs?: number;
};

/** The fields of the AI SDK's errors, of Node's, and of the bare objects that providers put in a stream. */
type Thrown = {
  name?: string;
  message?: unknown;
  code?: unknown;
  type?: unknown;
  statusCode?: number;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
  value?: unknown;
  cause?: Thrown;
  error?: Thrown;
};

const longestWaitMs = 10 * 60_000;
const quotaWords =
  /insufficient[_ ](quota|balance|credits)|credit balance|billing_(hard_limit|not_active|error)|API usage limits|spending limit|"quotaId":\s*"\w*PerDay/i;
const keyWords =
  /API_KEY_INVALID|(invalid|incorrect)[_ ](x-)?api[_ -]key|API key (not valid|expired)|authentication_error/i;
const tooLongWords =
  /context[_ ](length|window|size|limit)|(prompt|input|request) (is |was )?too (long|large)|request_too_large|maximum prompt length|input token count.*exceeds|too large for model|reduce the length|string_above_max_length|exceeded model token limit/i;
const unreachableCodes =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS|SIGNATURE/;
const mistakeNames = /^AI_(InvalidPrompt|InvalidArgument|UnsupportedFunctionality|NoSuchModel)/;

export function faultOf(
  thrown: unknown,
  { provider, endpoint }: { provider: string; endpoint?: Endpoint },
  redact: (text: string) => string,
): Fault {
  const outer: Thrown = typeof thrown === "object" && thrown ? thrown : { message: thrown };
  const error = typeof outer.error === "object" && outer.error ? outer.error : outer;
  const causes = [error, error.cause, error.cause?.cause].filter((cause) => cause !== undefined && cause !== null);
  const status = error.statusCode ?? (typeof error.code === "number" && error.code >= 400 ? error.code : 200);
  const evidence = `${error.message} ${error.code} ${error.type} ${error.responseBody?.slice(0, 8_000)}`;
  const retryAfterMs = retryAfterOf(error.responseHeaders ?? {}, evidence);
  const said = quote(redact(wordsOf(error, causes.at(-1))), endpoint?.apiKey);
  const fault = (kind: Fault["kind"], what: string, advice = ""): Fault => {
    const detail = [status === 200 ? "" : `HTTP ${status}`, said].filter(Boolean).join(": ");
    return { kind, retryAfterMs, message: `${serverName(provider, endpoint)} ${what} (${detail}).${advice}` };
  };

  if (status === 200 && causes.some((cause) => unreachableCodes.test(String(cause.code)))) {
    return fault("unreachable", "cannot be reached", ` Check that ${endpoint?.baseUrl ?? "it"} is right and is up.`);
  }
  if (status === 402 || quotaWords.test(evidence)) {
    return fault("quota", "says the quota or credit is used up", " Add credit or choose another model, then resume.");
  }
  const forbidden = status === 403 && !/flagged|moderation/i.test(evidence);
  if (status === 401 || forbidden || error.name === "AI_LoadAPIKeyError" || keyWords.test(evidence)) {
    return fault(
      "key",
      endpoint && !endpoint.apiKey ? "wants an API key" : "refused the API key",
      " Check it in Settings.",
    );
  }
  if (status === 413 || tooLongWords.test(evidence)) return fault("too-long", "finds the prompt too long");
  if (retryAfterMs !== undefined && retryAfterMs > longestWaitMs) {
    return fault("quota", `asks for a wait of ${Math.ceil(retryAfterMs / 60_000)} minutes`, " Resume after that.");
  }
  if (status === 429 || (status === 200 && /rate_limit/.test(evidence)))
    return fault("rate-limit", "hit its rate limit");
  if (error.code === "tool_use_failed") return fault("broken", "could not read its model's tool call");
  if (status >= 500 || status === 408 || status === 409) return fault("broken", "failed");
  if (status === 404) return fault("rejected", "has no such model or path", " Check the model's name and the address.");
  if (status >= 300 && status < 400) return fault("rejected", "redirects elsewhere", " Use the final address.");
  if (status >= 400 || mistakeNames.test(error.name ?? "") || /invalid_(request|prompt)/.test(evidence)) {
    return fault("rejected", "rejected the request");
  }
  return fault("broken", "broke off its reply");
}

function wordsOf(error: Thrown, root: Thrown | undefined): string {
  if (error.name === "AI_TypeValidationError") return `not what this API sends: ${JSON.stringify(error.value)}`;
  const body = error.responseBody?.trim() ?? "";
  const words = error.statusCode && error.statusCode >= 300 ? error.message : root?.message;
  return String(words || (body.startsWith("<") ? "a web page" : body) || root?.code || "no reason given");
}

/** Also hides a key too short to count as a secret elsewhere, one masked only in part, and an app's own. */
function quote(words: string, key = ""): string {
  const safe = key.length < 4 ? words : words.replaceAll(key, hiddenKey);
  return safe
    .slice(0, 500)
    .replace(/[\w-]+\*{4,}[\w-]*|\b(sk-|AIza)[\w-]{16,}/g, hiddenKey)
    .replace(/\s+/g, " ")
    .replace(/[. ]+$/, "");
}

function retryAfterOf(headers: Record<string, string>, body: string): number | undefined {
  const header = headers["retry-after"] ?? "";
  const waits = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    /^[\d.]+s?$/.test(header) ? Number.parseFloat(header) * 1000 : Date.parse(header) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find((wait) => wait > 0);
}
