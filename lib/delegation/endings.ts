import { firstWords, type Task, titleOf } from "../board/board.ts";
import type { TaskChange } from "../board/change.ts";
import { sessionAt } from "../journal/lookup.ts";
import { ENGINE } from "../journal/records.ts";
import type { BoardState } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { excerpt, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import type { BoardHost } from "./board-host.ts";
import { emitChange, queueInput } from "./emit.ts";

export type Ending = Extract<TaskChange, { kind: "completed" | "errored" | "cancelled" | "asked" }>;

/** Ends a task or parks it on a question, and tells whoever should hear. Both are one commit, so they hear once. */
export function endTask(host: BoardHost, board: BoardState, task: Task, ending: Ending): void {
  emitChange(host, board, task.id, ending);
  if (board.kind === "session") notifyFiler(host, board, task, ending);
  else if (ending.kind === "completed") shareWithCoordinator(host, board, task);
  else if (ending.kind === "errored" && host.programs.get(board.source?.tool ?? "")?.onError === "fail") {
    cancelOpenTasks(host, board, `${task.id} failed`);
  }
}

/** Gives the task another attempt if it has one, and otherwise fails it for good with its partial work. */
export function failAttempt(host: BoardHost, board: BoardState, task: Task, error: string, partial?: string): void {
  const retries = host.programs.get(board.source?.tool ?? "")?.maxTotalRetries ?? Number.POSITIVE_INFINITY;
  if (task.attempts.length < task.maxAttempts && board.requeues < retries) {
    emitChange(host, board, task.id, { kind: "requeued", error });
  } else {
    endTask(host, board, task, { kind: "errored", by: "board", error, output: partial || undefined });
  }
}

/** Nobody is told: the caller is closing the board. */
export function cancelOpenTasks(host: BoardHost, board: BoardState, reason: string): void {
  for (const task of board.tasks.values()) {
    if (task.endedAt === undefined) emitChange(host, board, task.id, { kind: "cancelled", by: "board", reason });
  }
}

function notifyFiler(host: BoardHost, board: BoardState, task: Task, ending: Ending): void {
  const isPiece = sessionAt(host.state, board.sessionId).kind === "task";
  // A filer knows what it did itself, but a piece that it failed still needs the one turn that can retry it.
  if (ending.kind !== "asked" && ending.by === "owner" && (!isPiece || ending.kind === "cancelled")) return;
  const name = `${task.id} (${titleOf(task)})`;
  const text = {
    completed: `${name} completed.`,
    errored: `${name} failed: ${firstWords(task.error ?? "", 300)}`,
    cancelled: `${name} was cancelled.`,
    asked: `${name} has a question: ${firstWords(task.question ?? "", 300)}`,
  }[ending.kind];
  // A split task depends on how each piece ends. In a chat, the person who cancelled needs no reply.
  const wakes = ending.kind !== "cancelled" || isPiece;
  const about = { news: ending.kind, boardId: board.id, taskId: task.id };
  queueInput(host, board.sessionId, { kind: wakes ? "notice" : "aside", author: ENGINE, text, about });
}

function shareWithCoordinator(host: BoardHost, board: BoardState, task: Task): void {
  const played = task.sessionId === undefined ? undefined : sessionAt(host.state, task.sessionId).agent;
  const agent = board.team?.agents.find(({ name }) => name === played);
  if (!agent?.visibility.history) return;
  const words = asText(task.output);
  const prompt = `[${agent.name} said, on ${task.id}]\n${excerpt(words, OUTPUT_BUDGET / 4, task.id)}`;
  const shown = agent.visibility.client;
  queueInput(host, board.sessionId, {
    kind: shown ? "answer" : "aside",
    author: agent.name,
    text: shown ? words : "",
    prompt,
  });
}
