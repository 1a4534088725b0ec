import type { ReplyPart } from "../journal/reply.ts";
import type { PromptMessage, StepRequest } from "./types.ts";

const tokensPerImage = 1_500;
const tokensPerMessage = 4;

/** Four bytes of UTF-8 a token, which also gives scripts with wide characters their greater weight. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

export function estimateReplyTokens(parts: readonly ReplyPart[]): number {
  return sum(parts, (part) => estimateTokens(part.type === "tool-call" ? part.toolName + part.input : part.text));
}

export function estimatePromptTokens(prompt: Pick<StepRequest, "system" | "messages" | "tools">): number {
  const messages = sum(prompt.messages, (message) => tokensPerMessage + estimateMessageTokens(message));
  return estimateTokens(prompt.system) + estimateTokens(JSON.stringify(prompt.tools)) + messages;
}

function estimateMessageTokens(message: PromptMessage): number {
  if (message.role === "assistant") return estimateReplyTokens(message.parts);
  if (message.role === "tool") return sum(message.answers, (answer) => estimateTokens(answer.text));
  return estimateTokens(message.text) + (message.images?.length ?? 0) * tokensPerImage;
}

function sum<T>(items: readonly T[], size: (item: T) => number): number {
  return items.reduce((total, item) => total + size(item), 0);
}
