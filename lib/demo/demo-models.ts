import { setTimeout as sleep } from "node:timers/promises";
import type { ReplyPart } from "../journal/reply.ts";
import { noUsage } from "../journal/usage.ts";
import { estimateTokens } from "../models/estimate-tokens.ts";
import type { Models, StepRequest, StepResult } from "../models/types.ts";
import { decide } from "./decide.ts";
import { sceneOf } from "./scene.ts";

const MODEL = "demo/rules";
const CHUNKS = 24;

/** Stands in for a model while none is connected. It follows rules, at a pace to watch; a `pace` of 0 never waits. */
export function createDemoModels(pace: number): Models {
  async function step(request: StepRequest): Promise<StepResult> {
    const { signal, onProgress, system, messages } = request;
    const { text = "", calls = [] } = decide(sceneOf(request));
    // Tasks that start together should not all end together.
    const ms = pace * (calls.length > 0 ? 25 : 45 + (text.length % 7) * 8);
    try {
      for (const delta of text.match(new RegExp(`[\\s\\S]{1,${Math.ceil(text.length / CHUNKS) || 1}}`, "gu")) ?? []) {
        if (ms > 0) await sleep(ms, undefined, { signal });
        onProgress({ kind: "text", delta });
      }
    } catch {
      return { ok: false, failure: "aborted", message: "Stopped.", model: MODEL, parts: [], usage: noUsage() };
    }
    const parts: ReplyPart[] = calls.map(({ name, input }, index) => ({
      type: "tool-call",
      toolCallId: `demo_${messages.length}_${index}`,
      toolName: name,
      input: JSON.stringify(input),
    }));
    if (text) parts.unshift({ type: "text", text });
    const inputTokens = estimateTokens(system + JSON.stringify(messages));
    const usage = { ...noUsage(), calls: 1, inputTokens, outputTokens: estimateTokens(JSON.stringify(parts)) };
    return { ok: true, finish: "stop", model: MODEL, parts, usage };
  }
  return { step, facts: () => ({ id: MODEL, contextTokens: 1_000_000, seesImages: false, priceOf: () => 0 }) };
}
