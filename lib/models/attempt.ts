import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3Usage } from "@ai-sdk/provider";
import type { ReplyPart } from "../journal/reply.ts";
import { withChatReading } from "./chat-reader.ts";
import { type Fault, faultOf } from "./fault.ts";
import { ReplyCollector } from "./reply-collector.ts";
import { type Route, serverName } from "./route.ts";
import type { Secrets } from "./secrets.ts";
import type { StepRequest } from "./types.ts";

export type Call = { route: Route; model: LanguageModelV3; options: LanguageModelV3CallOptions; secrets: Secrets };
type Ending = { finish: "stop" | "length" | "refusal"; fault?: never } | { fault: Fault };
/** `accepted` says that the provider began a reply, and so will bill for it. */
export type Attempt = { parts: ReplyPart[]; accepted: boolean; usage?: LanguageModelV3Usage } & Ending;

export const stopped: Fault = { kind: "aborted", message: "The call was stopped." };
/** Outside its text, a model may be loading or reasoning unseen, so it gets this many times the idle limit. */
const thinkingFactor = 3;

/** One request and its stream. Ends at once on an abort or a silence, even if the model ignores its signal. */
export async function attempt(call: Call, request: StepRequest, idleMs: number): Promise<Attempt> {
  const { route, secrets } = call;
  const connection = new AbortController();
  const reply = new ReplyCollector(secrets, request.onProgress);
  const seen: Omit<Attempt, keyof Ending> = { parts: reply.parts, accepted: false };
  const server = (): string => serverName(route.provider, route.endpoint);
  let silences = 0;
  let silencesAllowed = thinkingFactor;
  let end: (ending: Ending) => void = () => {};
  const ended = new Promise<Ending>((resolve) => {
    end = resolve;
  });
  const abort = (): void => end({ fault: stopped });
  const watchdog = setInterval(() => {
    if (++silences < silencesAllowed) return;
    end({
      fault: { kind: "stalled", message: `${server()} timed out: nothing came for ${(silences * idleMs) / 1000} s.` },
    });
  }, idleMs);

  async function read(): Promise<Ending> {
    const { stream, response } = await call.model.doStream({ ...call.options, abortSignal: connection.signal });
    if (response?.headers?.["content-type"]?.startsWith("text/html")) {
      const message = `${server()} answers with a web page. Check the address, which usually ends in /v1.`;
      return { fault: { kind: "rejected", message } };
    }
    seen.accepted = true;
    const reader = stream.getReader();
    let ending: Ending | undefined;
    for (;;) {
      const { done, value: event } = await reader.read();
      if (done || connection.signal.aborted) break;
      watchdog.refresh();
      silences = 0;
      if (event.type === "error") throw event.error;
      if (event.type === "text-delta") silencesAllowed = 1;
      if (event.type === "text-end") silencesAllowed = thinkingFactor;
      reply.add(event);
      if (event.type !== "finish") continue;
      seen.usage = event.usage;
      seen.parts = withChatReading(reply.parts, event.providerMetadata);
      ending = endingOf(event.finishReason, server);
    }
    return ending ?? endingOf({ unified: "other" }, server);
  }

  request.signal.addEventListener("abort", abort);
  if (request.signal.aborted) abort();
  else read().then(end, (error) => end({ fault: faultOf(error, route, (text) => secrets.redact(text)) }));
  const ending = await ended;
  clearInterval(watchdog);
  request.signal.removeEventListener("abort", abort);
  if (ending.fault) connection.abort();
  else reply.finish();
  return { ...seen, ...ending };
}

/** Only a reason known to mean a whole reply counts as one. */
function endingOf({ unified, raw }: { unified: string; raw?: string }, server: () => string): Ending {
  if (unified === "length" || /length|max_tokens/i.test(raw ?? "")) return { finish: "length" };
  if (unified === "content-filter") return { finish: "refusal" };
  if (
    unified === "stop" ||
    unified === "tool-calls" ||
    /^(stop|eos|end|tool_|function_call|complete)/i.test(raw ?? "")
  ) {
    return { finish: "stop" };
  }
  const why = raw ? `with the reason "${raw}"` : "without a finish reason";
  return { fault: { kind: "broken", message: `${server()} ended its reply ${why}.` } };
}
