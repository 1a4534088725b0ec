import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { ReplyPart } from "../journal/reply.ts";
import { noUsage } from "../journal/usage.ts";
import { attempt, type Call, stopped } from "./attempt.ts";
import { charge } from "./charge.ts";
import type { Fault } from "./fault.ts";
import type { Gate } from "./gate.ts";
import type { PromptMessage, StepRequest, StepResult } from "./types.ts";

export type Patience = { idleMs: number; backoffMs: number; retries: number };

/** A rate limit may hold for a minute, so it gets this many times the retries of other faults. */
const rateLimitFactor = 2;
const longestBackoffMs = 30_000;

/** Tries a call until it succeeds, fails for good or runs out of retries. */
export async function runStep(call: Call, request: StepRequest, gate: Gate, patience: Patience): Promise<StepResult> {
  const { signal, onProgress } = request;
  const model = call.route.id;
  const usage = noUsage();
  let { idleMs } = patience;
  let setbacks = 0;
  let refusals = 0;
  let lastRefusal = Number.POSITIVE_INFINITY;
  let waiting = false;

  function wait(reason: string): void {
    waiting = true;
    onProgress({ kind: "wait", reason: call.secrets.redact(reason) });
  }
  function backoff(failures: number): number {
    return Math.min(longestBackoffMs, patience.backoffMs * 2 ** failures) * (1 + Math.random() / 4);
  }
  function fail({ kind, message }: Fault, arrived: ReplyPart[] = []): StepResult {
    const final =
      kind === "key" || kind === "quota" || kind === "too-long" || kind === "rejected" || kind === "aborted";
    // Half a tool call must never run, and half a reply's signatures would be refused.
    const parts = arrived.flatMap((part) => (part.type === "tool-call" ? [] : { type: part.type, text: part.text }));
    return { ok: false, failure: final ? kind : "unavailable", message, model, parts, usage };
  }

  for (;;) {
    const slot = await gate.enter(signal, wait);
    if (waiting) onProgress({ kind: "wait" });
    waiting = false;
    if (!slot) return fail(stopped);
    const tried = await attempt(call, request, idleMs);
    const { fault, parts } = tried;
    const limited = fault?.kind === "rate-limit";
    if (!fault) gate.lastSuccess = performance.now();
    if (limited) {
      refusals = gate.hasServedSince(lastRefusal) ? 1 : refusals + 1;
      lastRefusal = performance.now();
    }
    const asked = limited || fault?.kind === "broken" ? fault.retryAfterMs : undefined;
    gate.leave(slot, asked ?? (limited ? backoff(refusals) : undefined));
    charge(usage, tried, request, call.route);
    if (!fault) return { ok: true, finish: tried.finish, model, parts: withUniqueIds(parts, request.messages), usage };

    const result = fail(fault, parts);
    if (!result.ok && result.failure !== "unavailable") return result;
    // A silence takes long to notice, and a server that has never answered is likely a wrong address.
    const costly = fault.kind === "stalled" || (fault.kind === "unreachable" && gate.lastSuccess === 0);
    const pause = backoff(costly ? setbacks / 2 : setbacks);
    if (!limited) setbacks += costly ? 2 : 1;
    if (setbacks > patience.retries || refusals > patience.retries * rateLimitFactor) return result;
    if (fault.kind === "stalled") idleMs *= 2;
    if (parts.length > 0) onProgress({ kind: "restart" });
    if (limited) continue;
    wait(`${fault.message} Trying again.`);
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
}

/** Some servers give no ids, or number their calls afresh in each reply. New ids have the one shape that all accept. */
function withUniqueIds(parts: ReplyPart[], history: PromptMessage[]): ReplyPart[] {
  if (!parts.some((part) => part.type === "tool-call")) return parts;
  const used = new Set([""]);
  for (const message of history) {
    if (message.role === "tool") for (const answer of message.answers) used.add(answer.toolCallId);
  }
  return parts.map((part) => {
    if (part.type !== "tool-call") return part;
    const toolCallId = used.has(part.toolCallId) ? randomBytes(5).toString("hex").slice(1) : part.toolCallId;
    used.add(toolCallId);
    return { ...part, toolCallId };
  });
}
