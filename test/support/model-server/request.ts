import type { IncomingHttpHeaders } from "node:http";

type WireCall = { id: string; function: { name: string; arguments: string }; [extra: string]: unknown };

/** A message as it was sent, with its content also flattened into `text`. */
export type WireMessage = {
  role: "system" | "user" | "assistant" | "tool";
  text: string;
  content?: string | { type: string; text?: string }[] | null;
  tool_calls?: WireCall[];
  tool_call_id?: string;
  [extra: string]: unknown;
};

type WireBody = {
  model: string;
  messages: WireMessage[];
  tools?: { function: { name: string; description?: string; parameters?: unknown } }[];
  [extra: string]: unknown;
};

export type ModelRequest = {
  /** Counts this server's requests from 0. */
  index: number;
  model: string;
  system: string;
  /** Every message but the system prompt. */
  messages: WireMessage[];
  /** The names of the tools on offer. */
  tools: string[];
  lastText: string;
  body: WireBody;
  raw: string;
  /** The size of the body in bytes. */
  size: number;
  headers: IncomingHttpHeaders;
  /** Fires when the client hangs up before the reply is whole. */
  signal: AbortSignal;
};

export function readRequest(bytes: Buffer, known: Pick<ModelRequest, "index" | "headers" | "signal">): ModelRequest {
  const raw = bytes.toString();
  const body = JSON.parse(raw) as WireBody;
  const all = body.messages.map((message) => ({ ...message, text: flatten(message.content) }));
  const messages = all.filter((message) => message.role !== "system");
  return {
    ...known,
    model: body.model,
    system: all.flatMap((message) => (message.role === "system" ? message.text : [])).join("\n"),
    messages,
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    lastText: messages.at(-1)?.text ?? "",
    body,
    raw,
    size: bytes.length,
  };
}

function flatten(content: WireMessage["content"]): string {
  return typeof content === "string" ? content : (content ?? []).flatMap((part) => part.text ?? []).join("\n");
}

/** Why a real provider would refuse this history, if it would. */
export function faultIn(messages: WireMessage[]): string | undefined {
  const unanswered = new Set<string | undefined>();
  for (const message of messages) {
    if (message.role === "tool") {
      if (!unanswered.delete(message.tool_call_id)) return `Tool result ${message.tool_call_id} answers no open call.`;
      continue;
    }
    if (unanswered.size > 0) break;
    if (message.role === "assistant" && !message.text && !message.tool_calls) return "An assistant message is empty.";
    for (const call of message.tool_calls ?? []) {
      if (unanswered.has(call.id)) return `Tool call id ${call.id} is used twice.`;
      if (!isJsonObject(call.function.arguments)) return `The arguments of ${call.id} are not a JSON object.`;
      unanswered.add(call.id);
    }
  }
  return unanswered.size > 0 ? `Tool calls without a result: ${[...unanswered].join(", ")}.` : undefined;
}

function isJsonObject(text: string): boolean {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}
