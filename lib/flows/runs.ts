import { openCount } from "../board/board.ts";
import { queueInput } from "../delegation/emit.ts";
import { closeSession, isAtWork } from "../delegation/task-session.ts";
import type { EventOf } from "../journal/events.ts";
import { chatOf, openRun } from "../journal/lookup.ts";
import { ENGINE } from "../journal/records.ts";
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
  const boards = [...run.boards];
  const own = boards.filter((board) => board.sessionId === state.id);
  return boards.some((board) => openCount(board) > 0) || hasUnmendedFailure(own, run) ? "incomplete" : "finished";
}

/** Whether a task failed in this run, was not re-run, and its assignee completed nothing that was filed after that. */
function hasUnmendedFailure(boards: BoardState[], run: Run): boolean {
  if (boards.every(({ counts }) => counts.errored === 0)) return false;
  const tasks = boards.flatMap((board) => [...board.tasks.values()]);
  const mendedAt = new Map<string | undefined, number>();
  const since = (assignee: string | undefined): number => mendedAt.get(assignee) ?? run.startedAt;
  for (const { status, assignee, createdAt } of tasks) {
    if (status === "completed") mendedAt.set(assignee, Math.max(since(assignee), createdAt));
  }
  return tasks.some(
    (task) => task.status === "errored" && !task.rerunAs && (task.endedAt ?? 0) >= since(task.assignee),
  );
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
