import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { JournalEvent } from "../journal/events.ts";
import { type Progress, toWire } from "../journal/wire.ts";
import { codeOf } from "./errors.ts";
import type { Feed, Streaming } from "./feed.ts";
import type { Update } from "./types.ts";

/** Past this many unread events, a reader's backlog is dropped and it catches up from the journal. */
const MAX_BACKLOG = 2000;
/** The journal is read in pages, so a reader that stalls holds one page of it and not all. */
const PAGE = 128;
/** Updates go out at most this often, so a fast board or token stream makes few writes. The first goes at once. */
const MIN_INTERVAL_MS = 8;
const PROGRESS_INTERVAL_MS = 40;
const RETRY_MS = 500;

/** Keeps the events of one session and all under it. With no `sessions`, keeps all. */
export function scopeTo(sessions: Set<string> | undefined): (event: JournalEvent) => boolean {
  return (event) => {
    if (event.type === "session-opened" && sessions?.has(event.parentId)) sessions.add(event.sessionId);
    return sessions?.has(event.sessionId) ?? true;
  };
}

export type Following = {
  feed: Feed;
  conversationId: string;
  sessions: Set<string> | undefined;
  after: number;
  read(after: number, enough: number): Promise<JournalEvent[]>;
  signal: AbortSignal;
};

/** Stored events and then live ones, each once and in order, with the steps in flight between them. */
export async function* follow({
  feed,
  conversationId,
  sessions,
  after,
  read,
  signal,
}: Following): AsyncGenerator<Update> {
  const inScope = scopeTo(sessions);
  const stirred = new Set(feed.streaming(conversationId)?.keys());
  const sent = new Map<string, Sent>();
  let backlog: JournalEvent[] = [];
  let cursor = after;
  let behind = true;
  let open = true;
  let wake = (): void => {};
  let timer: NodeJS.Timeout | undefined;
  const close = (): void => {
    open = false;
    wake();
  };
  const unsubscribe = feed.subscribe(conversationId, {
    events(events) {
      if (!events || backlog.length > MAX_BACKLOG) [backlog, behind] = [[], true];
      for (const event of events ?? []) backlog.push(event);
      wake();
    },
    progress(sessionId) {
      stirred.add(sessionId);
      timer ??= setTimeout(() => {
        timer = undefined;
        wake();
      }, PROGRESS_INTERVAL_MS);
    },
    closed: close,
  });
  signal.addEventListener("abort", close);
  /** A stream outlasts an outage of the database. */
  const retryLater = async (error: unknown): Promise<JournalEvent[]> => {
    if (codeOf(error) !== "store_unavailable") throw error;
    await sleep(RETRY_MS);
    behind = true;
    return [];
  };

  try {
    while (open && !signal.aborted) {
      if (behind || backlog.length > 0) {
        // A gap means that this reader missed a commit, which the journal still has.
        const missed = behind || (backlog[0]?.seq ?? 0) > cursor + 1;
        const heard = backlog;
        [backlog, behind] = [[], false];
        const fresh = missed ? await read(cursor, PAGE).catch(retryLater) : heard.filter(({ seq }) => seq > cursor);
        if (missed && fresh.length >= PAGE) behind = true;
        cursor = fresh.at(-1)?.seq ?? cursor;
        const events = fresh.filter(inScope).map(toWire);
        for (const { type, sessionId } of events)
          if (type === "step-finished" || type === "turn-ended") sent.delete(sessionId);
        if (events.length > 0) yield { events };
        await (behind ? nextTurn() : sleep(MIN_INTERVAL_MS));
      } else if (stirred.size > 0 && !timer) {
        const ids = [...stirred].filter((id) => sessions?.has(id) ?? true);
        stirred.clear();
        const updates = ids.flatMap((id) => progressSince(id, feed.streaming(conversationId)?.get(id), sent) ?? []);
        for (const progress of updates) yield { progress };
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", close);
    unsubscribe();
  }
}

type Sent = { of: Streaming; text: number; reasoning: number };

function progressSince(sessionId: string, now: Streaming | undefined, sent: Map<string, Sent>): Progress | undefined {
  if (!now) return sent.delete(sessionId) ? { sessionId, reset: true, text: "", reasoning: "" } : undefined;
  const last = sent.get(sessionId);
  const from = last?.of === now ? last : undefined;
  sent.set(sessionId, { of: now, text: now.text.length, reasoning: now.reasoning.length });
  const [text, reasoning] = [now.text.slice(from?.text), now.reasoning.slice(from?.reasoning)];
  return { sessionId, reset: !from, text, reasoning, waiting: now.waiting };
}
