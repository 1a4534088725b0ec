import { act } from "@/components/live/api.ts";
import { toastError } from "@/components/ui/toast.tsx";
import { type Task, taskAt, titleOf } from "@/lib/board/board.ts";
import { wouldCycle } from "@/lib/board/graph.ts";
import type { BoardState } from "@/lib/journal/state.ts";

/** The goal and dependencies of a task are fixed once it has started. */
export function isUnstarted(task: Task): boolean {
  return task.attempts.length === 0 && task.endedAt === undefined;
}

export function addDependency(board: BoardState, task: Task, id: string): void {
  if (task.deps.includes(id)) return;
  if (!wouldCycle(board, task, [id])) setDependencies(board, task, [...task.deps, id]);
  else if (id === task.id) toastError("A task cannot wait for itself.");
  else toastError(`That would make a cycle: “${titleOf(taskAt(board, id))}” already waits for “${titleOf(task)}”.`);
}

export function removeDependency(board: BoardState, task: Task, id: string): void {
  setDependencies(
    board,
    task,
    task.deps.filter((other) => other !== id),
  );
}

function setDependencies(board: BoardState, task: Task, deps: string[]): void {
  act(board.sessionId, "editTask", { taskId: task.id, deps }).catch(toastError);
}
