import { openCount, type Task, taskAt } from "../board/board.ts";
import { isFinished } from "../board/status.ts";
import { stillWaits } from "./activity.ts";
import { openRun, piecesOf, taskKey } from "./lookup.ts";
import type { BoardState, ConversationState } from "./state.ts";

/**
 * Why an unfinished task is not running, in words. It is derived and never stored. `stranded` is `strandedTasks` of
 * the board, found once for all its tasks. A wait for a provider is not here, because it comes with live progress.
 */
export function whyIdle(
  state: ConversationState,
  board: BoardState,
  task: Task,
  stranded: ReadonlyMap<Task, Task>,
): string | undefined {
  if (isFinished(task.status)) return undefined;
  if (task.status === "blocked") return task.reason ? `Blocked: ${task.reason}` : "Blocked";
  if (task.question !== undefined) return "Waiting for an answer";
  const cause = stranded.get(task);
  if (cause) return `Stranded behind ${cause.id}, which ${cause.status === "errored" ? "failed" : "was cancelled"}`;
  if (board.held.has(task)) return "Waiting for plan review";
  if (task.unmet > 0) return `Waiting for ${unmetDependencies(board, task)}`;
  if (awaitsApproval(state, board, task)) return "Waiting for approval";
  const pause = openRun(state)?.pause;
  if (pause) return pause.cause === "budget" ? "Paused at the budget" : "Paused";
  if (task.status === "in_progress") return undefined;
  if (task.status === "parked") {
    const pieces = piecesOf(state, task);
    return pieces && openCount(pieces) > 0 ? "Waiting for its pieces" : "Reviewing its pieces";
  }
  if (!board.ready.has(task)) return "No assignee";
  return board.kind === "session" || board.draining ? "Waiting for a free slot" : "The board is not running";
}

function unmetDependencies(board: BoardState, task: Task): string {
  const first = task.deps.find((id) => taskAt(board, id).status !== "completed");
  return task.unmet === 1 ? `${first}` : `${first} and ${task.unmet - 1} more`;
}

function awaitsApproval(state: ConversationState, board: BoardState, task: Task): boolean {
  if (state.waits.size === 0) return false;
  const turn = task.sessionId === undefined ? undefined : state.sessions.get(task.sessionId)?.turn;
  const keys = turn ? [...turn.openCalls.keys()] : [taskKey(board, task)];
  return keys.map((key) => state.waits.get(key)).some((wait) => wait?.on === "approval" && stillWaits(state, wait));
}
