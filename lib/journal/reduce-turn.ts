import type { EventOf, JournalEvent } from "./events.ts";
import { openRun, parentOf } from "./lookup.ts";
import { addNote } from "./reduce-session.ts";
import type { Call, ConversationState, Session, StepEntry } from "./state.ts";
import { addUsage, noUsage, type Usage } from "./usage.ts";

/** Enough to look at the board, steer it and answer, and too few to do the paused work instead. */
const MAX_EXEMPT_CALLS = 3;

export function reduceTurn(state: ConversationState, session: Session, event: JournalEvent): void {
  switch (event.type) {
    case "turn-started":
      session.turn = {
        id: String(event.seq),
        heard: [],
        steps: [],
        openCalls: new Map(),
        asideCalls: new Map(),
        skills: [],
        filed: [],
        exempt: false,
        exemptCalls: 0,
      };
      state.turning.add(session);
      break;
    case "skill-activated":
      session.turn?.skills.push({ name: event.name, arguments: event.arguments });
      break;
    case "instructions-recorded":
      state.instructions.set(String(event.seq), { system: event.system, tools: event.tools });
      break;
    case "step-finished":
      addStep(session, event);
      charge(state, session, event.usage, event.at);
      break;
    case "usage-recorded":
      charge(state, session, event.usage, event.at);
      break;
    case "call-started":
      state.waits.delete(event.key);
      updateCall(session, event.key, { started: true });
      break;
    case "call-waiting":
      state.waits.set(event.key, { ...event.wait, key: event.key, sessionId: session.id });
      break;
    case "call-set-aside": {
      const call = session.turn?.openCalls.get(event.key);
      if (call) session.turn?.asideCalls.set(call.key, call);
      updateCall(session, event.key, { result: { text: event.text, isError: false } });
      break;
    }
    case "call-finished":
      state.waits.delete(event.key);
      session.turn?.asideCalls.delete(event.key);
      updateCall(session, event.key, { result: { text: event.text, isError: event.isError } });
      break;
    case "approval-decided": {
      const wait = state.waits.get(event.key);
      if (wait?.on !== "approval") break;
      wait.decision = event.decision;
      if (event.decision === "always") state.approvedTools.add(wait.tool);
      break;
    }
    case "history-compacted":
      session.compaction = {
        upTo: event.upTo,
        summary: event.summary,
        room: event.room,
        contextTokens: event.contextTokens,
      };
      break;
    case "turn-ended":
      endTurn(state, session, event);
      break;
  }
}

export function monthOf(at: number): string {
  return new Date(at).toISOString().slice(0, 7);
}

function addStep(session: Session, event: EventOf<"step-finished">): void {
  const { seq, at, model, parts, usage, instructionsId } = event;
  const calls = parts
    .filter((part) => part.type === "tool-call")
    .map(
      ({ toolCallId, toolName, input }, index): Call => ({ key: `${seq}.${index}`, toolCallId, name: toolName, input }),
    );
  const { compaction } = session;
  const step: StepEntry = { type: "step", id: String(seq), at, model, parts, calls, usage, instructionsId, compaction };
  session.transcript.push(step);
  session.history.push(step);
  session.turn?.steps.push(step);
  for (const call of calls) session.turn?.openCalls.set(call.key, call);
}

/** A tool task's key names no call. */
function updateCall(session: Session, key: string, fields: Partial<Call>): void {
  const call = session.turn?.openCalls.get(key);
  if (call) Object.assign(call, fields);
  if (call?.result) session.turn?.openCalls.delete(key);
}

function charge(state: ConversationState, session: Session, usage: Usage, at: number): void {
  const { turn } = session;
  if (turn?.exempt) turn.exempt = ++turn.exemptCalls < MAX_EXEMPT_CALLS;
  addUsage(session.usage, usage);
  for (let above: Session | undefined = session; above; above = parentOf(state, above)) {
    addUsage(above.totalUsage, usage);
  }
  const run = openRun(state) ?? state.runs.at(-1);
  if (run) for (const total of [run.usage, run.charged]) addUsage(total, usage);
  const month = monthOf(at);
  const spent = state.spendByMonth.get(month) ?? noUsage();
  addUsage(spent, usage);
  state.spendByMonth.set(month, spent);
}

function endTurn(state: ConversationState, session: Session, event: EventOf<"turn-ended">): void {
  const { turn } = session;
  if (!turn) return;
  turn.outcome = event.outcome;
  turn.error = event.error;
  session.lastTurn = turn;
  session.turn = undefined;
  state.turning.delete(session);
  state.waits.delete(turn.id);
  for (const key of [...turn.openCalls.keys(), ...turn.asideCalls.keys()]) state.waits.delete(key);
  if (event.error) addNote(session, event, "error", event.error);
}
