import { firstWords, openCount, type Task } from "../board/board.ts";
import type { TaskStatus } from "../board/status.ts";
import { isUnsettled } from "../journal/activity.ts";
import { openRun, sessionAt } from "../journal/lookup.ts";
import { ENGINE } from "../journal/records.ts";
import type { BoardState, ConversationState } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { excerpt, fairLimit, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import type { BoardHost } from "./board-host.ts";
import { emitChange, joinRun, queueInput } from "./emit.ts";

export type DrainReport = {
  /** `drained`: every task has ended. `blocked`: some have not, and cannot run. */
  status: "drained" | "blocked" | "running" | "rejected";
  comment?: string;
  hint?: string;
  tasks: { id: string; goal: string; status: TaskStatus; assignee?: string; output?: unknown; error?: string }[];
};

const hints = {
  drained: undefined,
  blocked:
    "The tasks that are left cannot run: they are blocked, or depend on one that did not complete. Cancel them and " +
    "add new tasks in their place, or answer and say what is missing.",
  running: "The user has written. The board goes on: answer them, steer if asked, and its result will follow.",
  rejected:
    "The user sent the plan back, and it has not run. Cancel and add tasks to meet the comment, then call runBoard.",
  reviewing: "The user has written. The plan waits for their approval: answer them, and change it if asked.",
  paused: "The user has written. The run is paused, and only they can continue it: answer them, and steer if asked.",
};

/** Sets the board running, or first puts its plan before the user. False when there is nothing to wait for. */
export function startDrain(host: BoardHost, board: BoardState): boolean {
  if (board.held.size > 0) requestReview(host, board);
  else if (board.ready.size > 0) beginDrain(host, board);
  return isUnsettled(board);
}

function beginDrain(host: BoardHost, board: BoardState): void {
  if (board.draining || board.kind === "session") return;
  joinRun(host);
  host.emit({ type: "drain-started", sessionId: board.sessionId, boardId: board.id });
}

/** Ends a drain that has nothing left to run. With no call waiting on it, its session hears the result as a notice. */
export function endDrainIfSettled(host: BoardHost, board: BoardState): void {
  if (!board.draining || board.running.size + board.ready.size + board.counts.parked > 0) return;
  host.emit({ type: "drain-ended", sessionId: board.sessionId, boardId: board.id });
  let { completed, errored } = board.counts;
  // Only a board with re-runs holds more tasks than were filed, and those that they replaced no longer count.
  for (const { rerunAs, status } of board.tasks.size > board.filed ? board.tasks.values() : []) {
    if (rerunAs && status === "completed") completed--;
    if (rerunAs && status === "errored") errored--;
  }
  const left = openCount(board);
  const tally = [`${completed} completed`, errored > 0 && `${errored} failed`, left > 0 && `${left} could not run`];
  notifyUnlessAwaited(host, board, "drained", `The board settled: ${tally.filter(Boolean).join(", ")}.`);
}

export function requestReview(host: BoardHost, board: BoardState): void {
  if (board.review?.state === "requested") return;
  host.emit({ type: "review-requested", sessionId: board.sessionId, boardId: board.id });
}

/** Approves the plan, or with a comment sends it back. */
export function decideReview(host: BoardHost, board: BoardState, comment?: string): void {
  host.emit({ type: "review-decided", sessionId: board.sessionId, boardId: board.id, comment });
  if (comment === undefined) {
    startDrain(host, board);
    return;
  }
  // No model could mend this plan: code wrote it, or its turn is over and a later one has a board of its own.
  if (board.kind !== "session" && sessionAt(host.state, board.sessionId).turn?.boardId !== board.id) {
    for (const { id } of [...board.held]) emitChange(host, board, id, { kind: "cancelled", by: "person" });
  }
  notifyUnlessAwaited(host, board, "rejected", `The plan was sent back: ${comment}`);
}

function notifyUnlessAwaited(host: BoardHost, board: BoardState, news: "drained" | "rejected", text: string): void {
  if (isAwaited(host.state, board)) return;
  queueInput(host, board.sessionId, { kind: "notice", author: ENGINE, text, about: { news, boardId: board.id } });
}

function isAwaited(state: ConversationState, board: BoardState): boolean {
  const turnId = sessionAt(state, board.sessionId).turn?.id;
  for (const wait of state.waits.values()) {
    if (wait.on === "board" && wait.boardId === board.id && wait.key !== turnId) return true;
  }
  return false;
}

/** The board as a model reads it. Past the budget, outputs that no task took in get most of the room. */
export function drainReport(board: BoardState): DrainReport {
  const budget = OUTPUT_BUDGET;
  const status = drainStatus(board);
  const rows = [...board.tasks.values()]
    .filter((task) => !task.rerunAs)
    .map((task) => ({ task, text: asText(task.output), last: task.dependents.size === 0 }));
  const sizes = (last: boolean): number[] => rows.filter((row) => row.last === last).map((row) => row.text.length);
  const fits = rows.reduce((size, row) => size + row.text.length, 0) <= budget;
  const lastLimit = fits ? budget : fairLimit(sizes(true), budget * 0.75);
  const used = sizes(true).reduce((total, size) => total + Math.min(size, lastLimit), 0);
  const restLimit = fits ? budget : fairLimit(sizes(false), budget - used);
  const tasks = rows.map(({ task, text, last }) => {
    const limit = last ? lastLimit : restLimit;
    const goal = task.goal.length * rows.length > budget / 2 ? firstWords(task.goal, 80) : task.goal;
    const output = text.length > limit ? excerpt(text, limit, task.id) : task.output;
    return { id: task.id, goal, status: task.status, assignee: task.assignee, output, error: problemOf(task) };
  });
  return {
    status,
    comment: board.review?.state === "rejected" && status === "rejected" ? board.review.comment : undefined,
    hint: hints[status],
    tasks,
  };
}

/** The report for a call that a message cut short, which must not claim that a board at a standstill goes on. */
export function callReport(state: ConversationState, board: BoardState): DrainReport {
  const report = drainReport(board);
  if (report.status !== "running") return report;
  if (!board.draining) return { ...report, hint: hints.reviewing };
  return openRun(state)?.pause ? { ...report, hint: hints.paused } : report;
}

function drainStatus(board: BoardState): DrainReport["status"] {
  if (isUnsettled(board)) return "running";
  if (board.review && board.held.size > 0) return "rejected";
  return openCount(board) > 0 ? "blocked" : "drained";
}

function problemOf({ error, reason, status, endedBy }: Task): string | undefined {
  const withdrawn = status === "cancelled" && endedBy === "person";
  const problem = withdrawn ? `Cancelled by the user${reason ? `: ${reason}` : "."}` : (error ?? reason);
  return problem && excerpt(problem, 1000);
}
