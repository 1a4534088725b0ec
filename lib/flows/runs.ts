import { openCount } from "../board/board.ts";
import { ENGINE, queueInput } from "../delegation/emit.ts";
import { closeSession, isAtWork } from "../delegation/task-session.ts";
import type { EventOf } from "../journal/events.ts";
import { chatOf, openRun } from "../journal/lookup.ts";
import type { BoardState, ConversationState, Run } from "../journal/state.ts";
import type { FlowHost } from "./flow.ts";

export function endRunIfOver(host: FlowHost): void {
  const { state } = host;
  const run = openRun(state);
  if (!run || state.turning.size + state.busyBoards.size + state.reviews.size > 0) return;
  if (run.pause && [...state.boards.values()].some(isAtWork)) return;
  host.emit({ type: "run-ended", sessionId: state.id, outcome: outcomeOf(state, run) });
}

function outcomeOf(state: ConversationState, run: Run): EventOf<"run-ended">["outcome"] {
  const last = chatOf(state).transcript.at(-1);
  if (last?.type === "note" && last.tone === "error" && last.at >= run.startedAt) return "failed";
  const unmended = (board: BoardState): boolean => board.sessionId === state.id && hasUnmendedFailure(board, run);
  return [...run.boards].some((board) => openCount(board) > 0 || unmended(board)) ? "incomplete" : "finished";
}

/** Whether a task failed in this run, and nothing that was filed after that has completed. */
function hasUnmendedFailure({ tasks, counts }: BoardState, run: Run): boolean {
  if (counts.errored === 0) return false;
  const mendedAt = [...tasks.values()].findLast((task) => task.status === "completed")?.createdAt ?? 0;
  const since = Math.max(run.startedAt, mendedAt);
  return [...tasks.values()].some((task) => task.status === "errored" && !task.rerunAs && (task.endedAt ?? 0) >= since);
}

/** Aborts every turn and cancels every open task, at every depth. */
export function stopConversation(host: FlowHost): void {
  const { state } = host;
  const { cursor } = state;
  for (const session of state.sessions.values()) closeSession(host, session, "Stopped by the user");
  if (state.cursor === cursor && !openRun(state)) return;
  host.emit({ type: "note-added", sessionId: state.id, tone: "info", text: "Stopped." });
  const text = "[The user stopped the work. Every open task was cancelled. Do not start it again unless asked.]";
  queueInput(host, state.id, { kind: "aside", author: ENGINE, text });
  if (openRun(state)) host.emit({ type: "run-ended", sessionId: state.id, outcome: "stopped" });
}
