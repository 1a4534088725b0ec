import { z } from "zod";
import { openCount } from "../board/board.ts";
import { isClosed, startsTurn, taskOf } from "../journal/lookup.ts";
import { textOf } from "../journal/reply.ts";
import type { BoardState, Session } from "../journal/state.ts";
import { replyOf } from "../turn/run-turn.ts";
import { engineTool, type TurnTool } from "../turn/turn-tool.ts";
import type { BoardHost } from "./board-host.ts";
import { emitChange } from "./emit.ts";
import { cancelOpenTasks, endTask, failAttempt } from "./endings.ts";
import { splitEnding } from "./split.ts";

/**
 * Brings a session and the task that it works into line with each other: closes the session if the task has gone, and
 * between turns ends or parks the task. Gives whether the session may start a turn.
 */
export function settleWork(host: BoardHost, session: Session): boolean {
  const held = taskOf(host.state, session);
  if (!held) return true;
  const { board, task } = held;
  if (isClosed(host.state, session)) {
    closeSession(host, session, `${task.id} above it ${task.status === "cancelled" ? "was cancelled" : "ended"}`);
    return false;
  }
  if (session.turn || (task.status !== "in_progress" && task.status !== "parked")) return false;

  const { lastTurn, sessionBoard: pieces } = session;
  const woken = session.inbox.some(startsTurn);
  if (lastTurn?.outcome === "failed") {
    failAttempt(host, board, task, lastTurn.error ?? "", replyOf(lastTurn));
    return false;
  }
  if (woken && !(lastTurn && pieces)) return true;
  if (woken || session.boards.some(isAtWork)) {
    if (task.status === "in_progress") emitChange(host, board, task.id, { kind: "parked" });
    return woken;
  }
  if (pieces) endTask(host, board, task, splitEnding(pieces, lastReply(session)));
  else
    endTask(host, board, task, {
      kind: "completed",
      by: "board",
      output: (lastTurn && replyOf(lastTurn)) || lastReply(session),
    });
  return false;
}

/** Ends all that a session has going, and tells nobody. The sessions under it then close in their turn. */
export function closeSession(host: BoardHost, session: Session, reason: string): void {
  const sessionId = session.id;
  if (session.turn) host.emit({ type: "turn-ended", sessionId, outcome: "stopped" });
  const ids = session.inbox.filter(startsTurn).map((input) => input.id);
  if (ids.length > 0) host.emit({ type: "inputs-dropped", sessionId, ids });
  for (const postId of [...session.posts.keys()]) host.emit({ type: "post-closed", sessionId, postId });
  for (const board of session.boards) closeBoard(host, board, reason);
}

function closeBoard(host: BoardHost, board: BoardState, reason: string): void {
  const { sessionId, id: boardId } = board;
  if (openCount(board) > 0) cancelOpenTasks(host, board, reason);
  if (board.draining) host.emit({ type: "drain-ended", sessionId, boardId });
  if (board.review?.state === "requested") host.emit({ type: "review-decided", sessionId, boardId });
}

/** Whether the board has tasks that are running, or will start by themselves. */
export function isAtWork(board: BoardState): boolean {
  if (board.kind !== "session") return board.draining;
  return board.running.size + board.counts.parked + board.ready.size > 0;
}

function lastReply({ history }: Session): string {
  const step = history.findLast((entry) => entry.type === "step" && textOf(entry.parts).trim() !== "");
  return step?.type === "step" ? textOf(step.parts).trim() : "";
}

const questionInput = z.object({ question: z.string().regex(/\S/, "must not be empty").max(10_000) });

export function parkOnQuestionTool(host: BoardHost): TurnTool {
  const description =
    "Ask whoever gave you this task one question, and wait for the answer. Use it only when a wrong guess would " +
    "waste the work, and say enough that it can be answered without reading your transcript.";
  return engineTool(description, questionInput, ({ question }, { session, waited }) => {
    const held = taskOf(host.state, session);
    if (!held || isClosed(host.state, session)) return { ok: false, error: "session_closed: your task has ended." };
    if (waited) return { ok: true, answer: held.task.answer };
    if (held.task.question !== undefined) {
      return { ok: false, error: "already_asking: ask one question at a time. Ask this one after the answer." };
    }
    endTask(host, held.board, held.task, { kind: "asked", question });
    return { wait: { on: "answer" } };
  });
}
