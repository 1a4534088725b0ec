import type { Task } from "../board/board.ts";
import { canMove, isFinished, type TaskStatus } from "../board/status.ts";
import type { Refusal } from "../journal/action-schema.ts";

const toolFor: Partial<Record<TaskStatus, string>> = {
  completed: "completeTask",
  errored: "failTask",
  blocked: "blockTask",
  cancelled: "cancelTask",
};

const explanations: Partial<Record<TaskStatus, string>> = {
  pending: "Nothing has started it yet.",
  in_progress: "A worker is on it.",
  parked: "It is waiting on a question or on its pieces.",
  blocked: "No tool releases a blocked task.",
};

/** Names the status that the task is in, and the calls that would work from there. */
export function illegalTransition(task: Task, to: TaskStatus): Refusal {
  const calls = Object.entries(toolFor).flatMap(([status, tool]) =>
    canMove(task.status, status as TaskStatus) ? [tool] : [],
  );
  const next = isFinished(task.status)
    ? "That status is terminal. Add a new task instead."
    : `${explanations[task.status]} You can call ${new Intl.ListFormat("en", { type: "disjunction" }).format(calls)} on it.`;
  const error = `illegal_status_transition: task "${task.id}" is ${task.status} and cannot become ${to}. ${next}`;
  return { ok: false, taskId: task.id, error };
}

export function terminalWrite(task: Task, field: "assignee" | "status"): Refusal {
  const unchanged = field === "status" ? "Its status will not change again." : "Its assignee will not change.";
  const error = `terminal_task_write_declined: task "${task.id}" is ${task.status}, a terminal status. ${unchanged} Add a new task instead.`;
  return { ok: false, taskId: task.id, error };
}

export function notYourTask(held: Task, named: Task): Refusal {
  const error = `task_write_declined: you hold task "${held.id}", not "${named.id}". A worker settles only its own task, so call this on "${held.id}".`;
  return { ok: false, taskId: named.id, error };
}
