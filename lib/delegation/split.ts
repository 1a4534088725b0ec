import { firstWords, latestCopy, type Task, taskAt, titleOf } from "../board/board.ts";
import { descendantsOf, strandedTasks } from "../board/graph.ts";
import { isFinished } from "../board/status.ts";
import type { BoardState, InputEntry, Session, Turn } from "../journal/state.ts";
import type { BoardHost } from "./board-host.ts";
import { emitChange } from "./emit.ts";
import type { Ending } from "./endings.ts";

/**
 * At the end of the turn that a piece's failure woke, makes the pieces filed in it that piece's retry, and moves its
 * dependents onto them. It waits for the end so that a dependent cannot start on half a retry.
 */
export function linkRetry(host: BoardHost, session: Session, turn: Turn): void {
  const board = session.sessionBoard;
  const failedId = wakingFailure(turn)?.taskId;
  if (session.kind !== "task" || !board || failedId === undefined) return;
  const failed = taskAt(board, failedId);
  if (failed.rerunAs || failed.retriedBy) return;
  const downstream = descendantsOf([failed]);
  const retriedBy = turn.filed.filter((id) => {
    const piece = taskAt(board, id);
    return !downstream.has(piece) && piece.status !== "cancelled";
  });
  if (retriedBy.length === 0) return;
  emitChange(host, board, failed.id, { kind: "retried", retriedBy });
  for (const dependent of [...failed.dependents]) {
    if (isFinished(dependent.status)) continue;
    const deps = [...new Set(dependent.deps.flatMap((id) => (id === failed.id ? retriedBy : [id])))];
    emitChange(host, board, dependent.id, { kind: "updated", patch: { deps } });
  }
}

/** What a dependency on these tasks means now: the newest copy of each, and a failed piece's retry in its place. */
export function standIns(board: BoardState, ids: readonly string[]): Task[] {
  return ids.flatMap((id) => {
    const task = latestCopy(board, taskAt(board, id));
    return task.retriedBy ? standIns(board, task.retriedBy) : [task];
  });
}

/** The failure that woke this turn, or that woke the turn of which this is the second attempt. */
export function wakingFailure(turn: Turn): InputEntry["about"] {
  return turn.heard.find((input) => input.about?.news === "errored")?.about;
}

/** How a split task ends, given that none of its pieces is running or can start. */
export function splitEnding(board: BoardState, summary: string): Ending {
  const pieces = [...board.tasks.values()].filter((piece) => !piece.rerunAs && !isReplaced(board, piece));
  const failed = pieces.filter((piece) => piece.status === "errored");
  const stuck = pieces.filter((piece) => !isFinished(piece.status) || wasCutShort(piece));
  const stranded = strandedTasks(board);
  const whyStuck = (piece: Task): string => {
    const cause = stranded.get(piece);
    if (cause) return `is stranded behind ${cause.id}`;
    if (piece.status === "cancelled") return "was stopped before it ended";
    if (piece.status === "blocked") return "is blocked";
    return piece.unmet > 0 ? "waits on a piece that cannot run" : "has no assignee";
  };
  const problems = [
    ...failed.map((piece) => `${piece.id} (${titleOf(piece)}) failed: ${firstWords(piece.error ?? "", 300)}`),
    ...stuck.map((piece) => `${piece.id} (${titleOf(piece)}) ${whyStuck(piece)}`),
  ];
  const output = {
    pieces: pieces.map(({ id, goal, assignee, status, output }) => ({ taskId: id, goal, assignee, status, output })),
    summary,
  };
  const fail = (error: string): Ending => ({ kind: "errored", by: "board", error, output });
  if (problems.length > 0)
    return fail(`${failed.length > 0 ? "pieces_failed" : "pieces_cannot_run"}: ${problems.join("; ")}`);
  if (pieces.every((piece) => piece.status === "cancelled") && pieces.some((piece) => piece.endedBy !== "owner")) {
    return fail(`pieces_cancelled: every piece was cancelled (${pieces.map((piece) => piece.id).join(", ")}).`);
  }
  return { kind: "completed", by: "board", output };
}

/** Nobody chose to do without this piece: it was cancelled along with the task above it, which has been taken up again. */
export function wasCutShort(piece: Task): boolean {
  return piece.status === "cancelled" && piece.endedBy === "board" && !piece.rerunAs;
}

/** A failure stops counting while its retry stands. Cancelling any of the retry brings it back. */
function isReplaced(board: BoardState, piece: Task): boolean {
  return piece.retriedBy?.every((id) => latestCopy(board, taskAt(board, id)).status !== "cancelled") ?? false;
}
