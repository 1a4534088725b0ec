import type { JSONObject, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ReplyPart } from "../journal/reply.ts";
import { assembleCalls, type CallDelta, type ChatCall } from "./chat-calls.ts";

type Detail = JSONObject & { type?: string; index?: number; text?: string; summary?: string };
type Delta = { tool_calls?: CallDelta[]; reasoning?: string; reasoning_content?: string; reasoning_details?: Detail[] };

/** Kept on a reasoning part. Servers refuse a field they do not know, so reasoning goes back in the one it came in. */
export type ChatReasoning = { field?: "reasoning" | "reasoning_content"; details?: Detail[] };
type ChatReading = ChatReasoning & { calls: ChatCall[] };

/** Reads from Chat Completions chunks, which the provider package has validated, what that package loses. */
export function createChatReader(): {
  processChunk(chunk: unknown): void;
  buildMetadata(): SharedV3ProviderMetadata;
} {
  const deltas: CallDelta[] = [];
  const reasoning: ChatReasoning = {};
  return {
    processChunk(chunk) {
      const delta = (chunk as { choices?: { delta?: Delta }[] }).choices?.[0]?.delta;
      if (!delta) return;
      if (delta.tool_calls) deltas.push(...delta.tool_calls);
      if (delta.reasoning_content) reasoning.field = "reasoning_content";
      else if (delta.reasoning) reasoning.field = "reasoning";
      if (!Array.isArray(delta.reasoning_details)) return;
      reasoning.details ??= [];
      for (const detail of delta.reasoning_details) addDetail(reasoning.details, detail);
    },
    buildMetadata: () => ({ chatReading: { ...reasoning, calls: assembleCalls(deltas) } satisfies ChatReading }),
  };
}

/** A signature covers a whole block of reasoning, so the block's fragments are joined again. */
function addDetail(details: Detail[], detail: Detail): void {
  const last = details.at(-1);
  const field = detail.type === "reasoning.text" ? "text" : detail.type === "reasoning.summary" ? "summary" : undefined;
  if (field && last && last.type === detail.type && last.index === detail.index && !last.signature) {
    const given = Object.entries(detail).filter(([, value]) => value !== null && value !== "");
    Object.assign(last, Object.fromEntries(given), { [field]: (last[field] ?? "") + (detail[field] ?? "") });
  } else details.push({ ...detail });
}

/** The reply with the reader's tool calls and reasoning data, if it came through the reader. */
export function withChatReading(parts: ReplyPart[], metadata: SharedV3ProviderMetadata | undefined): ReplyPart[] {
  if (!metadata?.chatReading) return parts;
  const { calls, ...chat } = metadata.chatReading as ChatReading;
  const reply: ReplyPart[] = parts.filter((part) => part.type !== "tool-call");
  if (chat.field || chat.details?.length) {
    const reasoning = reply.find((part) => part.type === "reasoning");
    if (reasoning) reasoning.providerOptions = { chat };
    else reply.unshift({ type: "reasoning", text: "", providerOptions: { chat } });
  }
  for (const { id, name, input, extra } of calls) {
    const opaque = extra && { providerOptions: { openaiCompatible: { extra_content: extra } } };
    reply.push({ type: "tool-call", toolCallId: id, toolName: name, input, ...opaque });
  }
  return reply;
}
