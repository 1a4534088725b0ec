import type { Compaction, InputEntry, StepEntry } from "../journal/state.ts";
import type { PromptMessage } from "../models/types.ts";
import { excerpt, fairLimit } from "./excerpt.ts";

export type HistoryEntry = InputEntry | StepEntry;

/** The most of one tool result that a model is sent. */
const MAX_RESULT = 128_000;
const INTERRUPTED = "interrupted: this call was stopped before it finished, so it may or may not have taken effect.";

export function promptOf(input: InputEntry): string {
  return input.prompt ?? input.text;
}

/**
 * What a model is sent of a history. Every tool call gets a result, because providers refuse an unpaired one. The same
 * entries always give the same messages, which keeps the prefix cacheable and lets a past prompt be shown exactly.
 */
export function toMessages(
  history: readonly HistoryEntry[],
  compaction: Compaction | undefined,
  images?: ReadonlyMap<HistoryEntry, PromptMessage>,
): PromptMessage[] {
  const entries = history.slice(compaction?.upTo ?? 0);
  const summary = compaction?.summary ?? "";
  const room = compaction?.room;
  const limit = room === undefined ? Number.POSITIVE_INFINITY : limitFor(entries, room - summary.length);
  const messages = entries.flatMap((entry) => messagesOf(entry, limit).concat(images?.get(entry) ?? []));
  return summary ? [{ role: "user", text: summary }, ...messages] : messages;
}

function messagesOf(entry: HistoryEntry, limit: number): PromptMessage[] {
  if (entry.type === "input") return [{ role: "user", text: excerpt(promptOf(entry), limit, `#${entry.id}`) }];
  const reply: PromptMessage = { role: "assistant", model: entry.model, parts: entry.parts };
  const answers = entry.calls.map(({ key, toolCallId, name, result }) => ({
    toolCallId,
    toolName: name,
    text: excerpt(result?.text ?? INTERRUPTED, Math.min(limit, MAX_RESULT), `#${key}`),
    isError: result?.isError ?? true,
  }));
  return answers.length === 0 ? [reply] : [reply, { role: "tool", answers }];
}

/** Characters, before any fitting to a room. */
export function sizeOf(entries: readonly HistoryEntry[]): number {
  let size = 0;
  for (const entry of entries) size += replySize(entry) + cuttableSizes(entry).reduce((a, b) => a + b, 0);
  return size;
}

/** A model's own replies go back whole, as signatures require. What it was told can be cut. */
function limitFor(entries: readonly HistoryEntry[], room: number): number {
  const replies = entries.reduce((size, entry) => size + replySize(entry), 0);
  return Math.max(200, fairLimit(entries.flatMap(cuttableSizes), room - replies));
}

function replySize(entry: HistoryEntry): number {
  if (entry.type === "input") return 0;
  return entry.parts.reduce((size, part) => size + (part.type === "tool-call" ? part.input : part.text).length, 0);
}

function cuttableSizes(entry: HistoryEntry): number[] {
  if (entry.type === "input") return [promptOf(entry).length];
  return entry.calls.map((call) => Math.min(call.result?.text.length ?? 0, MAX_RESULT));
}
