import type { Task } from "../board/board.ts";
import { boardAt, isWithin, openRun, sessionAt, taskKey, taskOf } from "./lookup.ts";
import type { BoardState, ConversationState, Session, Turn, Wait } from "./state.ts";

/** `waiting`: only a person can move it on. */
export type SessionStatus = "working" | "waiting" | "idle";

/** Whether what the wait names has yet to happen. Once it has, the call runs again and sees the outcome. */
export function stillWaits(state: ConversationState, wait: Wait | undefined): boolean {
  if (!wait) return false;
  const session = sessionAt(state, wait.sessionId);
  switch (wait.on) {
    case "approval":
      return wait.decision === undefined && !state.approvedTools.has(wait.tool);
    case "answer":
      return taskOf(state, session)?.task.status !== "in_progress";
    case "board": {
      const holdsUpTurn = wait.key === session.turn?.id || session.turn?.openCalls.has(wait.key);
      return isUnsettled(boardAt(state, wait.boardId)) && !(holdsUpTurn && hasMessage(session));
    }
  }
}

/** Whether the board is draining, or its plan waits for review. */
export function isUnsettled(board: BoardState): boolean {
  return board.draining || board.review?.state === "requested";
}

export function hasCallToRun(state: ConversationState, turn: Turn): boolean {
  for (const key of turn.openCalls.keys()) if (!stillWaits(state, state.waits.get(key))) return true;
  for (const key of turn.asideCalls.keys()) if (!stillWaits(state, state.waits.get(key))) return true;
  return false;
}

function hasMessage(session: Session): boolean {
  return session.inbox.some((input) => input.kind === "message");
}

/** Whether the session's turn has something to do right now. */
export function turnCanGoOn(state: ConversationState, session: Session): boolean {
  const { turn } = session;
  if (!turn) return false;
  if (hasCallToRun(state, turn)) return true;
  if (turn.openCalls.size > 0) return false;
  if (stillWaits(state, state.waits.get(turn.id))) return false;
  // A pause holds back model calls, and a turn whose last word is in needs none to end.
  const last = turn.steps.at(-1);
  if (last?.calls.length === 0 && session.history.at(-1) === last) return true;
  return !openRun(state)?.pause || turn.exempt || hasMessage(session);
}

/** Whether this is a running task that code works rather than a session, with something to do right now. */
export function toolTaskCanGoOn(state: ConversationState, board: BoardState, task: Task): boolean {
  if (task.status !== "in_progress" || task.sessionId !== undefined) return false;
  return state.waits.size === 0 || !stillWaits(state, state.waits.get(taskKey(board, task)));
}

/** The status of a session and all under it. */
export function statusOf(state: ConversationState, top: Session): SessionStatus {
  let open = top.kind === "chat" && openRun(state)?.pause !== undefined;
  for (const session of state.turning) {
    if (!isWithin(state, session.id, top)) continue;
    if (turnCanGoOn(state, session)) return "working";
    open = true;
  }
  for (const board of state.busyBoards) {
    if (!isWithin(state, board.sessionId, top)) continue;
    for (const task of board.running) if (toolTaskCanGoOn(state, board, task)) return "working";
    open = true;
  }
  for (const board of state.reviews) open ||= isWithin(state, board.sessionId, top);
  return open ? "waiting" : "idle";
}
