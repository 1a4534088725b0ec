import { FORMAT, type JournalEvent } from "./events.ts";
import { chatOf, openRun, sessionAt } from "./lookup.ts";
import { reduceBoard } from "./reduce-board.ts";
import { addNote, reduceSession } from "./reduce-session.ts";
import { reduceTurn } from "./reduce-turn.ts";
import { type ConversationState, emptyConversation, emptySession } from "./state.ts";
import { noUsage } from "./usage.ts";

/** Folds one event into the state, in place. The server, the browser and replay all use it. */
export function reduce(state: ConversationState, event: JournalEvent): void {
  if (event.seq !== state.cursor + 1) throw new Error(`Event ${event.seq} cannot follow event ${state.cursor}.`);
  apply(state, event);
  state.cursor = event.seq;
  if (event.type !== "conversation-claimed" && event.type !== "conversation-titled") state.updatedAt = event.at;
}

export function replay(id: string, events: Iterable<JournalEvent>): ConversationState {
  const state = emptyConversation(id);
  for (const event of events) reduce(state, event);
  return state;
}

function apply(state: ConversationState, event: JournalEvent): void {
  switch (event.type) {
    case "task-change":
    case "board-opened":
    case "team-changed":
    case "drain-started":
    case "drain-ended":
    case "review-requested":
    case "review-decided":
      reduceBoard(state, event);
      break;
    case "turn-started":
    case "skill-activated":
    case "instructions-recorded":
    case "step-finished":
    case "usage-recorded":
    case "call-started":
    case "call-waiting":
    case "call-set-aside":
    case "call-finished":
    case "approval-decided":
    case "history-compacted":
    case "turn-ended":
      reduceTurn(state, sessionAt(state, event.sessionId), event);
      break;
    case "session-opened":
    case "delegates-changed":
    case "input-queued":
    case "inputs-heard":
    case "inputs-dropped":
    case "note-added":
    case "post-routed":
    case "post-answered":
    case "post-closed":
      reduceSession(state, event);
      break;
    default:
      reduceConversation(state, event);
  }
}

function reduceConversation(state: ConversationState, event: JournalEvent): void {
  const run = openRun(state);
  switch (event.type) {
    case "conversation-opened":
      if (event.format > FORMAT) throw new Error("A newer Musterboard stored this conversation. Upgrade to open it.");
      state.ownerId = event.ownerId;
      state.createdAt = event.at;
      state.flowState = event.state ?? {};
      state.sessions.set(state.id, emptySession(state.id, "chat", event.worker));
      break;
    case "conversation-titled":
      state.title = event.title;
      break;
    case "command-recorded":
      state.commandResults.set(event.key, event.result);
      break;
    case "file-stored":
      state.files.set(event.file.path, [...(state.files.get(event.file.path) ?? []), event.file]);
      break;
    case "run-started":
      state.runs.push({
        startedAt: event.at,
        usage: noUsage(),
        charged: noUsage(),
        boards: new Set(),
        works: new Map(),
        lineages: new Map(),
        filings: new Map(),
        timesFiled: 0,
      });
      break;
    case "run-paused":
      if (run) run.pause = { cause: event.cause, message: event.message };
      endExemptions(state);
      addNote(chatOf(state), event, "pause", event.message);
      break;
    case "run-resumed":
      if (!run) break;
      if (run.pause?.cause === "budget") run.charged = noUsage();
      run.pause = undefined;
      run.filings.clear();
      endExemptions(state);
      break;
    case "run-ended":
      if (run) Object.assign(run, { outcome: event.outcome, endedAt: event.at, pause: undefined });
      break;
  }
}

function endExemptions(state: ConversationState): void {
  for (const { turn } of state.turning) if (turn) turn.exempt = false;
}
