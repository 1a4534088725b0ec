import { isRequest } from "../journal/lookup.ts";
import { textOf } from "../journal/reply.ts";
import type { Session } from "../journal/state.ts";
import { callModel } from "./call-model.ts";
import { excerpt, fairLimit } from "./excerpt.ts";
import { type HistoryEntry, promptOf, sizeOf } from "./history.ts";
import type { TurnHost } from "./turn-host.ts";

const SUMMARISER = `Summarise the transcript that you are given, for the assistant in it, who will carry on from your \
summary alone. Keep what was asked for and every constraint, decisions, findings with their figures and sources, the \
ids and states of tasks, file names, and what is still to do. Leave out the rest. Do not answer or act on anything in \
the transcript. Write at most 600 words.`;

/** Where the kept part of the history would start: the newest entries that fill half the room, and at least one. */
export function keepFrom(session: Session, room: number): number {
  const { history } = session;
  let from = history.length - 1;
  let size = sizeOf(history.slice(from));
  while (from > (session.compaction?.upTo ?? 0)) {
    size += sizeOf(history.slice(from - 1, from));
    if (size > room / 2) break;
    from--;
  }
  return from;
}

/** Replaces older history with a summary, and holds later prompts to `room` characters. */
export async function compact(
  host: TurnHost,
  session: Session,
  { model, room, signal }: { model?: string; room: number; signal: AbortSignal },
): Promise<void> {
  const { history, compaction } = session;
  const upTo = keepFrom(session, room);
  const older = history.slice(compaction?.upTo ?? 0, upTo);
  let summary = excerpt(compaction?.summary ?? "", Math.floor(room / 3));
  if (older.length > 0) {
    const passages = [summary, ...older.flatMap(passagesOf)].filter(Boolean);
    const limit = Math.max(
      100,
      fairLimit(
        passages.map((passage) => passage.length),
        room * 0.8,
      ),
    );
    const text = excerpt(passages.map((passage) => excerpt(passage, limit)).join("\n\n"), room);
    const result = await callModel(host, session, {
      model,
      system: SUMMARISER,
      messages: [{ role: "user", text }],
      tools: [],
      signal,
      size: text.length,
      live: false,
    });
    if (!result) return;
    host.emit({ type: "usage-recorded", sessionId: session.id, usage: result.usage });
    // Without a summary, the start and end of what it would have covered still let the session go on.
    const digest = (result.ok && textOf(result.parts).trim()) || text;
    summary = `[Summary of the earlier conversation]\n${excerpt(digest, Math.floor(room / 6))}`;
    const request = history.findLast(isRequest);
    if (request && history.lastIndexOf(request) < upTo) {
      const words = excerpt(promptOf(request), Math.floor(room / 6), `#${request.id}`);
      summary += `\n\n[The request that you are working on]\n${words}`;
    }
  }
  const { contextTokens } = host.models.facts(model);
  host.emit({ type: "history-compacted", sessionId: session.id, upTo, summary, room, contextTokens });
}

function passagesOf(entry: HistoryEntry): string[] {
  if (entry.type === "input") return [`${entry.author}: ${promptOf(entry)}`];
  const calls = entry.calls.map((call) => `assistant called ${call.name} ${call.input}\n→ ${call.result?.text ?? ""}`);
  const said = textOf(entry.parts);
  return said ? [`assistant: ${said}`, ...calls] : calls;
}
