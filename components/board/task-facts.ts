import { useStore, useTask, useWaiting } from "@/components/live/conversation.ts";
import type { ShownStatus } from "@/components/ui/task-status.tsx";
import type { Task } from "@/lib/board/board.ts";
import { strandedTasks } from "@/lib/board/graph.ts";
import { sessionAt } from "@/lib/journal/lookup.ts";
import type { BoardState, ConversationState } from "@/lib/journal/state.ts";
import { addUsage, noUsage, type Usage } from "@/lib/journal/usage.ts";
import { whyIdle } from "@/lib/journal/why-idle.ts";
import { boardInside } from "./boards.ts";

export type TaskFacts = {
  board: BoardState;
  task: Task;
  status: ShownStatus;
  /** Why it is not at work just now. */
  why?: string;
  /** Of every attempt, and of all the work under them. */
  usage: Usage;
  /** The board inside it. */
  pieces?: BoardState;
};

const stranded = new WeakMap<BoardState, { cursor: number; tasks: Map<Task, Task> }>();

/** All that a card, a row or the inspector says of a task. Streamed tokens cause no re-render. */
export function useTaskFacts(boardId: string, taskId: string): TaskFacts | undefined {
  const { state } = useStore();
  const { board, task } = useTask(boardId, taskId);
  const waiting = useWaiting(task?.status === "in_progress" ? task.sessionId : undefined);
  if (!board || !task) return undefined;
  const usage = noUsage();
  for (const id of new Set(task.attempts.map(({ sessionId }) => sessionId))) {
    if (id) addUsage(usage, sessionAt(state, id).totalUsage);
  }
  const why = whyIdle(state, board, task, strandedOn(state, board)) ?? waiting;
  const status = task.status === "in_progress" && why ? "waiting" : task.status;
  return { board, task, status, why, usage, pieces: boardInside(state, task) };
}

/** One scan of the board serves all the tasks that are drawn in a frame. */
function strandedOn({ cursor }: ConversationState, board: BoardState): Map<Task, Task> {
  const known = stranded.get(board);
  if (known?.cursor === cursor) return known.tasks;
  const tasks = strandedTasks(board);
  stranded.set(board, { cursor, tasks });
  return tasks;
}

/** Its error without the code, where there is room for only a few words. */
export function failureOf({ error }: Task): string | undefined {
  return error?.replace(/^[a-z_]+: /, "");
}

/** Who has it, in words. A session board has no default worker. */
export function assigneeOf(board: BoardState, task: Pick<Task, "assignee">): string {
  return task.assignee ?? (board.kind === "session" ? "Unassigned" : "Default worker");
}

export function isTool(board: BoardState, assignee: string | undefined): boolean {
  return board.team?.tools.includes(assignee ?? board.team.floor ?? "") ?? false;
}
