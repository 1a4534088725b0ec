import type { Board, Task } from "../board/board.ts";
import type { Caps } from "../board/caps.ts";
import type { Team } from "../journal/records.ts";
import type { CatalogTool } from "../tools/types.ts";
import type { TaskDraft } from "./add-task.ts";
import type { TaskCollection } from "./task-collection.ts";

type WorkerTask = {
  id: string;
  goal: string;
  input: unknown;
  /** Each dependency's output, by its id. */
  deps: Record<string, unknown>;
  /** Counts from 1. */
  attempt: number;
};

/** Returns the task's output, or throws to fail the attempt. */
export type CodeWorker = (task: WorkerTask, context: { signal: AbortSignal; tasks: TaskCollection }) => unknown;

export type BoardRound = { input: unknown; drains: number; tasks: TaskCollection; signal: AbortSignal };

/** A board whose graph comes from code. The board itself is stored; this is found again by its catalog key. */
export type BoardProgram = {
  name: string;
  concurrency: number;
  team: Team;
  workers: ReadonlyMap<string, CodeWorker | CatalogTool>;
  caps: Caps;
  maxTotalRetries: number;
  onError: "skip" | "fail";
  /** Its functions may run again after a restart cut them off. */
  readOnly: boolean;
  /** Chooses among the ready tasks, in place of the board's own order. */
  pick?(board: Board): Task | undefined;
  /** Called before the first drain and after each: gives the tasks for another, or the tool's result. */
  next(round: BoardRound): Promise<{ drain: TaskDraft[] } | { result: unknown }>;
};
