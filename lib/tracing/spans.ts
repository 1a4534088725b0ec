import { taskAt } from "../board/board.ts";
import type { EventOf, JournalEvent } from "../journal/events.ts";
import { boardAt, chatOf, parentOf, sessionAt } from "../journal/lookup.ts";
import type { ConversationState, Run, Session, TaskRef } from "../journal/state.ts";
import type { Usage } from "../journal/usage.ts";

/** `trace`, `key` and `parent` are names that any process derives alike, so a run stays one trace across restarts. */
export type EndedSpan = Part & { trace: string; end: number };
type Part = {
  key: string;
  parent?: string;
  name: string;
  start: number;
  /** A code, never a message, which could quote a prompt. */
  error?: string;
  attributes: Record<string, string | number | undefined>;
};

const RUN = "run";
/** The last of these in its session is where a model call began. */
const BEFORE_CALL = /^(turn-started|inputs-heard|call-finished|history-compacted|step-finished|usage-recorded)$/;

/** Gives the span that each committed event ends, if any. It is to see a conversation's events in order. */
export function spanFinder(): (state: ConversationState, event: JournalEvent) => EndedSpan | undefined {
  const clocks = new WeakMap<ConversationState, { wokenAt: number; readyAt: Map<string, number> }>();
  return (state, event) => {
    const clock = clocks.get(state) ?? { wokenAt: event.at, readyAt: new Map() };
    clocks.set(state, clock);
    const readyAt = Math.max(clock.wokenAt, clock.readyAt.get(event.sessionId) ?? 0);
    if (event.type === "run-resumed") clock.wokenAt = event.at;
    if (BEFORE_CALL.test(event.type)) clock.readyAt.set(event.sessionId, event.at);

    const part = partOf(state, event, readyAt);
    if (!part) return undefined;
    const trace = `${state.id} ${state.runs.lastIndexOf(runAt(state, event.at))}`;
    return { ...part, trace, end: event.at, attributes: { ...part.attributes, "gen_ai.conversation.id": state.id } };
  };
}

/** The state may already hold a later run. What a stopped call had cost arrives after its run has ended. */
export function runAt({ runs }: ConversationState, at: number): Run {
  const earlier = runs.findLastIndex(({ endedAt = at }) => endedAt < at);
  return (runs[earlier + 1] ?? runs[earlier]) as Run;
}

function partOf(state: ConversationState, event: JournalEvent, readyAt: number): Part | undefined {
  if (event.type === "run-ended") return runPart(state, event);
  if (event.type === "step-finished" || event.type === "usage-recorded") return callPart(state, event, readyAt);
  const endsTask = event.type === "task-change" && /^(completed|errored|cancelled)$/.test(event.kind);
  return endsTask ? taskPart(state, event) : undefined;
}

function runPart(state: ConversationState, { at, outcome }: EventOf<"run-ended">): Part {
  const { startedAt, usage } = runAt(state, at);
  const { worker } = chatOf(state);
  const error = outcome === "failed" ? outcome : undefined;
  const attributes = {
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": worker,
    "user.id": state.ownerId,
    "musterboard.run.outcome": outcome,
    ...costOf(usage),
  };
  return { key: RUN, name: `invoke_agent ${worker}`, start: startedAt, error, attributes };
}

function taskPart(state: ConversationState, event: EventOf<"task-change">): Part | undefined {
  const board = boardAt(state, event.boardId);
  const { id, startedAt, assignee, attempts, error } = taskAt(board, event.taskId);
  if (startedAt === undefined) return undefined;
  return {
    key: keyOf(event),
    parent: parentKey(state, sessionAt(state, board.sessionId)),
    start: startedAt,
    name: assignee ? `task ${assignee}` : "task",
    error: event.kind === "errored" ? (/^[a-z]+(_[a-z]+)+(?=:)/.exec(error ?? "")?.[0] ?? "_OTHER") : undefined,
    attributes: {
      "musterboard.board.kind": board.kind,
      "musterboard.task.id": id,
      "musterboard.task.status": event.status,
      "musterboard.task.attempts": attempts.length,
    },
  };
}

function callPart(state: ConversationState, event: EventOf<"step-finished" | "usage-recorded">, start: number): Part {
  const session = sessionAt(state, event.sessionId);
  const [provider, model] = "model" in event ? (/^(?:([^/]+)\/)?(.*)/.exec(event.model)?.slice(1) ?? []) : [];
  const { inputTokens, outputTokens, cachedTokens } = event.usage;
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": provider,
    "gen_ai.request.model": model,
    "gen_ai.usage.input_tokens": inputTokens,
    "gen_ai.usage.output_tokens": outputTokens,
    "gen_ai.usage.cache_read.input_tokens": cachedTokens,
    "gen_ai.agent.name": session.worker,
    ...costOf(event.usage),
  };
  const name = model ? `chat ${model}` : "chat";
  return { key: `event ${event.seq}`, parent: parentKey(state, session), name, start, attributes };
}

/** An unknown price is left out, so that nothing adds it up as zero. */
function costOf({ usd, unpricedCalls }: Usage): Part["attributes"] {
  return { "musterboard.cost.usd": unpricedCalls === 0 ? usd : undefined };
}

function parentKey(state: ConversationState, session: Session | undefined): string {
  if (!session) return RUN;
  return session.task ? keyOf(session.task) : parentKey(state, parentOf(state, session));
}

function keyOf({ boardId, taskId }: TaskRef): string {
  return `task ${boardId} ${taskId}`;
}
