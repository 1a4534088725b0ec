import assert from "node:assert/strict";
import type { Task } from "../../lib/board/board.ts";
import { statusOf } from "../../lib/journal/activity.ts";
import { chatOf, isClosed, openRun, parentOf, sessionAt, startsTurn, taskOf } from "../../lib/journal/lookup.ts";
import { needsOf } from "../../lib/journal/needs.ts";
import type { BoardState, ConversationState, Session } from "../../lib/journal/state.ts";

/** What holds after every commit, and so wherever a crash can leave a conversation. */
export function checkState(state: ConversationState, chainLimit: number): void {
  const status = statusOf(state, chatOf(state));
  assert(status !== "waiting" || needsOf(state).length > 0, "it waits, but a person has nothing to act on");
  assert(status !== "idle" || !openRun(state), "nothing is under way, but the run has not ended");
  assert(status !== "working" || openRun(state), "work goes on outside any run");
  const chains = new Map<Task, number>();
  for (const session of state.sessions.values()) {
    const line = lineOf(state, session);
    const tasks = session.boards.flatMap((board) => [...board.tasks.values()]);
    if (line.some((above) => isClosed(state, above))) {
      assert(!session.turn && tasks.every((task) => task.endedAt !== undefined), "work goes on under an ended task");
    } else if (!session.turn && !/pending|blocked/.test(taskOf(state, session)?.task.status ?? "")) {
      assert(!session.inbox.some(startsTurn), "an input waits, but no turn has started");
    }
    const workers = line.filter(({ kind }) => kind === "task");
    assert(workers.length <= 5, "a chain is more than five boards deep");
    assert(line.filter(({ kind }) => kind === "post").length <= 5, "posts nest more than five deep");
    const top = workers.length > 0 ? taskOf(state, workers[workers.length - 1])?.task : undefined;
    const pieces = [...(session.sessionBoard?.tasks.values() ?? [])].filter((task) => !task.rerunOf);
    if (top) chains.set(top, (chains.get(top) ?? 0) + pieces.length);
  }
  assert(Math.max(0, ...chains.values()) <= chainLimit, "a top task has too many tasks under it");
  for (const board of state.boards.values()) {
    for (const task of board.tasks.values()) checkTask(state, board, task);
  }
}

function checkTask(state: ConversationState, board: BoardState, task: Task): void {
  if (task.status === "pending" && (board.kind === "session" ? task.assignee : board.draining)) {
    const free = task.deps.every((id) => board.tasks.get(id)?.status === "completed") && !board.held.has(task);
    const waits = board.running.size >= board.concurrency || openRun(state)?.pause;
    assert(!free || waits, "a task that could start has not");
  }
  if (task.sessionId === undefined) return;
  const { turn, boards } = sessionAt(state, task.sessionId);
  assert(task.status !== "in_progress" || turn, "a task is in progress, but nothing works it");
  const moves = (below: BoardState): boolean =>
    below.draining || below.counts.in_progress + below.counts.parked + below.ready.size > 0;
  assert(task.status !== "parked" || turn || boards.some(moves), "a task is parked with nothing to wake it");
}

/** The session and each one above it. */
function lineOf(state: ConversationState, session: Session | undefined): Session[] {
  return session ? [session, ...lineOf(state, parentOf(state, session))] : [];
}

/** All that a browser derives from the events that it is sent. */
export function statusesOf(state: ConversationState): string {
  const sessions = Array.from(state.sessions.values(), (session) => statusOf(state, session));
  const tasks = [...state.boards.values()].flatMap((board) => Array.from(board.tasks.values(), (task) => task.status));
  const needs = needsOf(state).map(({ kind, sessionId, text }) => kind + sessionId + text);
  return [sessions, tasks, needs, state.runs.map((run) => run.outcome)].join("\n");
}

/** The whole state as text, less the ready queue, which is only a cache, and the tools' constant schemas. */
export function textOfState(state: ConversationState): string {
  const written = new Set<object>();
  return JSON.stringify(state, (key, value) => {
    if (key === "queue" || key === "inputSchema") return undefined;
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Map || value instanceof Set) return [...value];
    if (typeof value.id !== "string") return value;
    if (written.has(value)) return value.id;
    written.add(value);
    // JSON drops a key whose value is undefined, so one that is set later ends up in another place.
    return value.type === "input"
      ? Object.entries(value)
          .filter(([, field]) => field !== undefined)
          .sort()
      : value;
  });
}
