import type { EventOf } from "../journal/events.ts";
import { chatOf, openRun } from "../journal/lookup.ts";
import type { Session } from "../journal/state.ts";
import { tokensOf } from "../journal/usage.ts";
import type { StepRequest, StepResult } from "../models/types.ts";
import type { Budget, TurnHost } from "./turn-host.ts";

export type ModelCall = Pick<StepRequest, "model" | "system" | "messages" | "tools" | "signal"> & {
  /** The prompt's length in characters. */
  size: number;
  /** Whether a person should see it stream. */
  live: boolean;
};

const EXPECTED_OUTPUT_TOKENS = 1000;

/**
 * The one way to a model, so the one place where the budget holds. Gives nothing when the run paused or the call was
 * aborted. With a result, the caller records its usage before yielding, so no other call sees it missing.
 */
export async function callModel(host: TurnHost, session: Session, call: ModelCall): Promise<StepResult | undefined> {
  const { size, live, ...request } = call;
  const inputTokens = Math.ceil(size / 4);
  const usd = host.models.facts(call.model).priceOf(inputTokens, EXPECTED_OUTPUT_TOKENS);
  const estimate: Budget = { tokens: inputTokens + EXPECTED_OUTPUT_TOKENS, usd: usd ?? 0, calls: 1 };
  const reservation = await host.reserve(usd, session, call.model);
  if ("refusal" in reservation) {
    if (!call.signal.aborted) pauseRun(host, session, "allowance", reservation.refusal);
    return undefined;
  }
  if (call.signal.aborted || !fitsBudget(host, session, estimate)) {
    reservation.settle(0);
    return undefined;
  }

  let result: StepResult | undefined;
  const sentAt = host.state.cursor;
  count(host.inFlight, estimate, 1);
  try {
    await host.committed();
    result = await host.models.step({
      ...request,
      cacheKey: session.kind === "agent" ? `${host.state.id}/${session.worker}` : session.id,
      onProgress: (progress) => {
        if ((live || progress.kind === "wait") && !call.signal.aborted) host.showProgress(session.id, progress);
      },
    });
  } finally {
    count(host.inFlight, estimate, -1);
    reservation.settle(result?.usage.usd ?? 0);
    host.showProgress(session.id, { kind: "end" });
  }

  const needsPerson = !result.ok && (result.failure === "key" || result.failure === "quota");
  if (!call.signal.aborted && !needsPerson) return result;
  if (tokensOf(result.usage) > 0) host.emit({ type: "usage-recorded", sessionId: session.id, usage: result.usage });
  // A call that was already out when the run paused may carry a key that has been mended since.
  const pausedSince = chatOf(host.state).transcript.some(
    (entry) => entry.type === "note" && entry.tone === "pause" && Number(entry.id) > sentAt,
  );
  if (!result.ok && !call.signal.aborted && !pausedSince) {
    pauseRun(host, session, result.failure === "key" ? "key" : "quota", result.message);
  }
  return undefined;
}

function fitsBudget(host: TurnHost, session: Session, estimate: Budget): boolean {
  const run = openRun(host.state);
  if (!run || session.turn?.exempt) return true;
  if (run.pause) return false;
  // The first call of a grant always goes out, or a prompt larger than the budget could never be sent.
  if (run.charged.calls + host.inFlight.calls === 0) return true;
  const budget = host.budget();
  const spent: Budget = { tokens: tokensOf(run.charged), usd: run.charged.usd, calls: run.charged.calls };
  const broken = measures.find((key) => spent[key] + host.inFlight[key] + estimate[key] > budget[key]);
  if (!broken) return true;
  const amount = budget[broken].toLocaleString("en-US", { maximumFractionDigits: 6 });
  const limit = {
    tokens: `${amount} tokens`,
    usd: `$${amount}`,
    calls: `${amount} model ${amount === "1" ? "call" : "calls"}`,
  }[broken];
  pauseRun(host, session, "budget", `Paused at this run's budget of ${limit}. Continuing grants the same again.`);
  return false;
}

/** Many calls can meet the same obstacle at once, and the user is told of it once. */
export function pauseRun(
  host: TurnHost,
  session: Session,
  cause: EventOf<"run-paused">["cause"],
  message: string,
): void {
  if (openRun(host.state)?.pause && !session.turn?.exempt) return;
  host.emit({ type: "run-paused", sessionId: host.state.id, cause, message });
}

const measures = ["calls", "tokens", "usd"] as const;

function count(total: Budget, amount: Budget, sign: 1 | -1): void {
  for (const key of measures) total[key] += sign * amount[key];
}
