import { z } from "zod";

export const taskStatusSchema = z.enum([
  "pending",
  "in_progress",
  "parked",
  "completed",
  "errored",
  "cancelled",
  "blocked",
]);
export type TaskStatus = z.infer<typeof taskStatusSchema>;

/** Each status, by how a task leaves it. */
const exits: Record<TaskStatus, readonly TaskStatus[]> = {
  /** The board starts it once its dependencies have completed. */
  pending: ["in_progress", "blocked", "cancelled"],
  /** It ends, fails with an attempt left, or parks on a question or on its pieces. */
  in_progress: ["completed", "errored", "cancelled", "pending", "parked"],
  /** Its question is answered, it fails with an attempt left, or it ends. */
  parked: ["pending", "completed", "errored", "cancelled"],
  /** Code and people unblock it; a model can only cancel it. */
  blocked: ["pending", "cancelled"],
  completed: [],
  errored: [],
  cancelled: [],
};

export function canMove(from: TaskStatus, to: TaskStatus): boolean {
  return exits[from].includes(to);
}

export function isFinished(status: TaskStatus): boolean {
  return exits[status].length === 0;
}

export class IllegalTaskTransitionError extends Error {
  readonly code = "illegal_status_transition";
  readonly taskId: string;
  readonly from: TaskStatus;
  readonly to: TaskStatus;

  constructor(taskId: string, from: TaskStatus, to: TaskStatus) {
    super(`Task "${taskId}" is ${from} and cannot become ${to}.`);
    this.name = "IllegalTaskTransitionError";
    this.taskId = taskId;
    this.from = from;
    this.to = to;
  }
}
