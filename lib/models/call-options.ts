import { createHash } from "node:crypto";
import type {
  JSONObject,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import type { ReplyPart } from "../journal/reply.ts";
import { parseObject } from "./chat-calls.ts";
import type { ChatReasoning } from "./chat-reader.ts";
import type { Route } from "./route.ts";
import type { PromptMessage, StepRequest } from "./types.ts";

type Assistant = Extract<LanguageModelV3Message, { role: "assistant" }>;

const cacheBreakpoint = { anthropic: { cacheControl: { type: "ephemeral" } } };

export function callOptionsOf(request: StepRequest, route: Route): LanguageModelV3CallOptions {
  const wire = route.endpoint?.wire ?? (route.instance?.provider.endsWith(".responses") ? "responses" : route.provider);
  const prompt = request.messages.flatMap((message) => toMessage(message, route) ?? []);
  if (request.system) prompt.unshift({ role: "system", content: request.system });
  if (wire === "anthropic") markCacheBreakpoints(prompt);
  // The Responses API makes a schema strict unless told not to, and the model then fills in every optional field.
  const strict = wire === "responses" ? false : undefined;
  const tools = request.tools.map((tool) => ({ ...tool, type: "function" as const, strict }));
  const options: LanguageModelV3CallOptions = { prompt, tools: tools.length > 0 ? tools : undefined };
  if (wire === "responses") {
    options.providerOptions = { openai: { store: false, promptCacheKey: digest(request.cacheKey, 32) } };
  } else if (route.id.startsWith("openrouter/anthropic/")) {
    options.providerOptions = { chat: { cache_control: { type: "ephemeral" } } };
  }
  return options;
}

/** After the instructions, where the previous step's prompt ended, and at the end. */
function markCacheBreakpoints(prompt: LanguageModelV3Message[]): void {
  const previousEnd = prompt.findLastIndex((message) => message.role === "assistant") - 1;
  for (const message of [prompt[0], prompt[previousEnd], prompt.at(-1)]) {
    if (message) message.providerOptions = cacheBreakpoint;
  }
}

function toMessage(message: PromptMessage, route: Route): LanguageModelV3Message | undefined {
  if (message.role === "assistant") return toAssistant(message.parts, message.model === route.id, route);
  if (message.role === "user") {
    const images = (message.images ?? []).map(({ mediaType, bytes }) => ({
      type: "file" as const,
      mediaType,
      data: bytes,
    }));
    return { role: "user", content: [{ type: "text", text: orEmptyMark(message.text) }, ...images] };
  }
  if (message.answers.length === 0) return undefined;
  return {
    role: "tool",
    content: message.answers.map((answer) => ({
      type: "tool-result",
      ...callLabels(answer),
      output: { type: answer.isError ? "error-text" : "text", value: orEmptyMark(answer.text) },
    })),
  };
}

/** Reasoning and opaque data go back only to the model that wrote them: behind one router there are many vendors. */
function toAssistant(parts: ReplyPart[], own: boolean, route: Route): Assistant | undefined {
  const chat = parts.find((part) => part.providerOptions?.chat)?.providerOptions?.chat as ChatReasoning | undefined;
  const reasoningAsParts = own && route.endpoint?.wire !== "chat";
  const content: Assistant["content"] = [];
  for (const part of parts) {
    const providerOptions = own ? (part.providerOptions as SharedV3ProviderOptions | undefined) : undefined;
    if (part.type === "tool-call") {
      const input = parseObject(part.input) ?? (part.input.trim() ? { invalidArguments: part.input } : {});
      content.push({ type: "tool-call", ...callLabels(part), input, providerOptions });
    } else if (part.type === "text" ? part.text.trim() : reasoningAsParts) {
      content.push({ type: part.type, text: part.text, providerOptions });
    }
  }
  while (content.at(-1)?.type === "reasoning") content.pop();
  if (content.length === 0) return undefined;
  // DeepSeek refuses a reply without this field, even one that had no reasoning.
  const required = /^deepseek-(?!r1)/.test(route.modelId) ? { reasoning_content: "" } : undefined;
  const fields = (own && chat ? reasoningFields(parts, chat) : undefined) ?? required;
  return { role: "assistant", content, providerOptions: fields && { openaiCompatible: fields } };
}

function reasoningFields(parts: ReplyPart[], { field, details }: ChatReasoning): JSONObject | undefined {
  if (details?.length) return { reasoning_details: details };
  return field && { [field]: parts.map((part) => (part.type === "reasoning" ? part.text : "")).join("") };
}

/** An id or a made-up tool name that one provider let through may be refused by the next. */
function callLabels({ toolCallId, toolName }: { toolCallId: string; toolName: string }): {
  toolCallId: string;
  toolName: string;
} {
  return {
    toolCallId: /^[\w-]{1,40}$/.test(toolCallId) ? toolCallId : digest(toolCallId, 9),
    toolName: toolName.replace(/[^\w-]/g, "_").slice(0, 64),
  };
}

function orEmptyMark(text: string): string {
  return text.trim() ? text : "(empty)";
}

function digest(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
