import { type Task, taskAt } from "../board/board.ts";
import { statusAfter, type TaskChange } from "../board/change.ts";
import type { EventOf } from "../journal/events.ts";
import { boardAt, openRun, sessionAt, taskKey } from "../journal/lookup.ts";
import type { Input } from "../journal/records.ts";
import type { BoardState, Session } from "../journal/state.ts";
import type { TurnHost } from "../turn/turn-host.ts";

type Fields<Type extends "board-opened" | "session-opened"> = Omit<
  EventOf<Type>,
  "type" | "seq" | "at" | "sessionId" | "boardId" | "parentId"
>;

/** Whatever starts work belongs to the open run, or opens one. */
export function joinRun(host: TurnHost): void {
  if (!openRun(host.state)) host.emit({ type: "run-started", sessionId: host.state.id });
}

export function emitChange(host: TurnHost, board: BoardState, taskId: string, change: TaskChange): Task {
  if (change.kind === "added" || change.kind === "started") joinRun(host);
  const before = board.tasks.get(taskId);
  const status = statusAfter(change.kind, before?.status);
  if (before?.status === "in_progress" && status !== "in_progress") abandonInnerBoard(host, board, before);
  host.emit({ type: "task-change", sessionId: board.sessionId, boardId: board.id, taskId, status, ...change });
  return taskAt(board, taskId);
}

/** A task whose assignee is a fixed board takes that board's work with it when it is ended from outside. */
function abandonInnerBoard(host: TurnHost, board: BoardState, task: Task): void {
  const wait = host.state.waits.get(taskKey(board, task));
  const inner = wait?.on === "board" ? boardAt(host.state, wait.boardId) : undefined;
  if (!inner?.draining) return;
  const ending = { kind: "cancelled", by: "board", reason: `${task.id} above it ended` } as const;
  for (const { id, endedAt } of inner.tasks.values()) if (endedAt === undefined) emitChange(host, inner, id, ending);
  host.emit({ type: "drain-ended", sessionId: inner.sessionId, boardId: inner.id });
}

export function openBoard(host: TurnHost, session: Session, fields: Fields<"board-opened">): BoardState {
  const boardId = `b_${host.state.boards.size + 1}`;
  host.emit({ type: "board-opened", sessionId: session.id, boardId, ...fields });
  return boardAt(host.state, boardId);
}

export function openSession(host: TurnHost, parent: Session, fields: Fields<"session-opened">): Session {
  const sessionId = `${host.state.id}.${host.state.sessions.size}`;
  host.emit({ type: "session-opened", sessionId, parentId: parent.id, ...fields });
  return sessionAt(host.state, sessionId);
}

export function queueInput(host: TurnHost, sessionId: string, input: Input): void {
  host.emit({ type: "input-queued", sessionId, input });
}
