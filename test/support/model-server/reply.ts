import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";

/** A string `input` is sent as it is, so it can be broken JSON. */
export type ScriptedCall = { name: string; input?: unknown; id?: string };

export type ModelReply = {
  /** A list, or an async generator, streams one chunk for each piece. */
  text?: string | Iterable<string> | AsyncIterable<string>;
  reasoning?: string;
  calls?: ScriptedCall[];
  /** `stop` or `tool_calls` unless set. `null` ends the stream without one. */
  finish?: "stop" | "tool_calls" | "length" | "content_filter" | null;
  /** A quarter of the bytes each way unless set. `false` reports none. */
  usage?: { input: number; output: number; cached?: number } | false;
  /** The whole stream, in place of all of the above: objects, or lines of JSON. */
  chunks?: (object | string)[];
  /** An HTTP error in place of a stream. */
  error?: { status: number; message?: string; code?: string; headers?: Record<string, string>; body?: string };
  /** After the content, go silent and keep the connection open. */
  stall?: boolean;
  /** After the content, drop the connection. */
  cut?: boolean;
};

/** One chunk of a stream, for use in `chunks`. */
export function deltaChunk(delta: object, finish: string | null = null): object {
  const choices = [{ index: 0, delta, finish_reason: finish }];
  return { id: "scripted", object: "chat.completion.chunk", created: 0, model: "scripted", choices };
}

export async function sendReply(response: ServerResponse, reply: ModelReply, requestSize: number): Promise<void> {
  if (reply.error) {
    const { status, message = `Scripted error ${status}`, code, headers, body } = reply.error;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(body ?? JSON.stringify({ error: { message, code } }));
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for await (const chunk of reply.chunks ?? chunksOf(reply, requestSize)) {
    if (response.destroyed) return;
    response.write(`data: ${typeof chunk === "string" ? chunk : JSON.stringify(chunk)}\n\n`);
  }
  if (reply.cut) response.write(":\n\n", () => response.destroy());
  else if (!reply.stall) response.end("data: [DONE]\n\n");
}

async function* chunksOf(reply: ModelReply, requestSize: number): AsyncGenerator<object> {
  const { text = [], reasoning, calls = [] } = reply;
  let written = reasoning?.length ?? 0;
  if (reasoning) yield deltaChunk({ role: "assistant", reasoning_content: reasoning });
  for await (const content of typeof text === "string" ? [text] : text) {
    written += content.length;
    yield deltaChunk({ role: "assistant", content });
  }
  for (const [index, { name, input = {}, id = `call_${randomUUID().slice(0, 13)}` }] of calls.entries()) {
    const call = { name, arguments: typeof input === "string" ? input : JSON.stringify(input) };
    written += name.length + call.arguments.length;
    yield deltaChunk({ role: "assistant", tool_calls: [{ index, id, type: "function", function: call }] });
  }
  if (reply.stall || reply.cut || reply.finish === null) return;
  yield deltaChunk({}, reply.finish ?? (calls.length > 0 ? "tool_calls" : "stop"));
  if (reply.usage === false) return;
  const { input, output, cached } = reply.usage ?? {
    input: Math.ceil(requestSize / 4),
    output: Math.ceil(written / 4),
  };
  const tokens = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  yield { ...deltaChunk({}), choices: [], usage: { ...tokens, prompt_tokens_details: { cached_tokens: cached ?? 0 } } };
}
