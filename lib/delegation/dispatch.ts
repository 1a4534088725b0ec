import type { Task } from "../board/board.ts";
import { openRun, piecesOf, sessionAt } from "../journal/lookup.ts";
import type { BoardState, Session } from "../journal/state.ts";
import { assignmentOf } from "./assignment.ts";
import type { BoardHost } from "./board-host.ts";
import { decideReview, endDrainIfSettled } from "./drain.ts";
import { emitChange, openSession, queueInput } from "./emit.ts";
import { nextTask } from "./fixed-board.ts";
import { wakingFailure } from "./split.ts";

const DEFAULT_WORKER = "default worker";
const PIECES_STAND =
  "The pieces that you filed still stand, so do not start over. Carry on from where your last reply broke off.";

/** Fills the board's free slots, and ends its drain when nothing is left. */
export function advanceBoard(host: BoardHost, board: BoardState): void {
  // With every task of a plan cancelled, there is nothing left to review.
  if (board.review?.state === "requested" && board.held.size === 0) decideReview(host, board);
  const starts = (board.kind === "session" || board.draining) && !openRun(host.state)?.pause;
  while (starts && board.running.size < board.concurrency && board.ready.size > 0) {
    const task = nextTask(host, board);
    if (task) startTask(host, board, task);
  }
  endDrainIfSettled(host, board);
}

function startTask(host: BoardHost, board: BoardState, task: Task): void {
  if (task.answer !== undefined) {
    emitChange(host, board, task.id, { kind: "resumed" });
    return;
  }
  // A re-run of some of its pieces carries on the original's session, which those pieces will wake.
  if (task.attempts.length === 0 && task.sessionId !== undefined) {
    emitChange(host, board, task.id, { kind: "started", workSessionId: task.sessionId });
    return;
  }
  const name = task.assignee ?? board.team?.floor;
  const agent = board.team?.agents.find((found) => found.name === name);
  if (!agent && name !== undefined && board.team?.tools.includes(name)) {
    emitChange(host, board, task.id, { kind: "started" });
    return;
  }
  const filer = sessionAt(host.state, board.sessionId);
  const session = board.team
    ? openSession(host, filer, { kind: "agent", worker: agent?.name ?? DEFAULT_WORKER, agent: agent?.name ?? null })
    : (sessionWithPieces(host, task) ?? openSession(host, filer, { kind: "task", worker: name ?? "" }));
  const assignment = assignmentOf(board, task, filer, agent?.contextSupply === "conversation");
  // If the turn that failed was the one chance to retry a piece, this attempt has that chance instead.
  const about = session.lastTurn && wakingFailure(session.lastTurn);
  emitChange(host, board, task.id, { kind: "started", workSessionId: session.id });
  const prompt = session.sessionBoard ? `${assignment.prompt}\n\n${PIECES_STAND}` : assignment.prompt;
  queueInput(host, session.id, { ...assignment, prompt, about });
}

/** A second attempt starts afresh, unless that would throw away the pieces of the first. */
function sessionWithPieces(host: BoardHost, task: Task): Session | undefined {
  const pieces = piecesOf(host.state, task);
  const session = pieces && sessionAt(host.state, pieces.sessionId);
  return session?.worker === task.assignee ? session : undefined;
}
