import type { JSONObject } from "@ai-sdk/provider";

export type CallDelta = {
  index?: number | null;
  id?: string | null;
  function: { name?: string | null; arguments?: string | null };
  extra_content?: JSONObject | null;
};

export type ChatCall = { index?: number; id: string; name: string; input: string; extra?: JSONObject };

/**
 * Joins the fragments of tool calls. Servers leave out the index or the id, give every call index 0 or the same id, or
 * repeat the name on each fragment; the provider package merges or drops arguments in several of these cases.
 */
export function assembleCalls(deltas: readonly CallDelta[]): ChatCall[] {
  const calls: ChatCall[] = [];
  /** Opened by a repeated name alone, which may be only an echo of the call before. */
  const echoes = new Map<ChatCall, ChatCall>();
  for (const delta of deltas) {
    const index = delta.index ?? undefined;
    const id = delta.id ?? "";
    const name = delta.function.name ?? "";
    const inSlot = (call: ChatCall): boolean => index === undefined || call.index === index;
    const withId = id ? calls.findLast((call) => call.id === id && inSlot(call)) : undefined;
    const last = withId ?? calls.findLast(inSlot) ?? (name || id ? undefined : calls.at(-1));
    const another = last?.name && name && (name !== last.name || (id && id !== last.id));
    const repeated = last?.name && name && !another && parseObject(last.input);
    let call = last;
    if (!call || another || repeated) {
      call = { index, id, name, input: "" };
      calls.push(call);
      if (last && repeated) echoes.set(call, last);
    }
    call.id ||= id;
    call.name ||= name;
    call.input += delta.function.arguments ?? "";
    if (delta.extra_content) call.extra = delta.extra_content;
  }
  return calls.filter((call) => {
    const before = echoes.get(call);
    const isEcho = before && (!call.input || (call.id !== "" && call.input === before.input));
    return call.name !== "" && !isEcho;
  });
}

export function parseObject(text: string): object | undefined {
  if (!text.trimEnd().endsWith("}")) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
