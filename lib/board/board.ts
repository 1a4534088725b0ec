import type TinyQueue from "tinyqueue";
import type { Actor } from "./change.ts";
import type { TaskStatus } from "./status.ts";

type Attempt = { assignee?: string; sessionId?: string; startedAt: number; endedAt?: number; error?: string };

export type Task = {
  id: string;
  /** The id that its filer asked for, where that was taken. */
  name?: string;
  title?: string;
  goal: string;
  status: TaskStatus;
  deps: string[];
  labels: string[];
  assignee?: string;
  priority?: number;
  input?: unknown;
  metadata?: Record<string, unknown>;
  output?: unknown;
  error?: string;
  /** Why it was blocked or cancelled. */
  reason?: string;
  /** Set while it is parked on a question. */
  question?: string;
  /** The answer to its last question, within the attempt that asked. */
  answer?: string;
  /** Every question of its that was answered, for a later attempt. */
  answered?: { question: string; answer: string }[];
  attempts: Attempt[];
  maxAttempts: number;
  /** The session that works it, or last did. A tool task has none. */
  sessionId?: string;
  rerunOf?: string;
  rerunAs?: string;
  retriedBy?: string[];
  endedBy?: Actor;
  createdAt: number;
  startedAt?: number;
  endedAt?: number;
  /** Its place in filing order. */
  age: number;
  dependents: Set<Task>;
  /** Dependencies that have not completed. */
  unmet: number;
};

export type BoardKind = "skill" | "session" | "fixed";

/** The sets and counts follow from the tasks, and are kept so that no change has to scan the board. */
export type Board = {
  kind: BoardKind;
  concurrency: number;
  tasks: Map<string, Task>;
  /** Ids that were asked for but stored with a suffix. */
  names: Map<string, Task>;
  counts: Record<TaskStatus, number>;
  /** Pending, with every dependency completed, and free to start. */
  ready: Set<Task>;
  running: Set<Task>;
  /** Pending until a person approves the plan. */
  held: Set<Task>;
  /** Tasks ever filed, re-runs aside. */
  filed: number;
  /** Failures that were given another attempt. */
  requeues: number;
  /** `ready` in starting order. Built on demand, and dropped when the order may have changed. */
  queue?: TinyQueue<Task>;
};

export function emptyBoard(kind: BoardKind, concurrency: number): Board {
  return {
    kind,
    concurrency,
    tasks: new Map(),
    names: new Map(),
    counts: { pending: 0, in_progress: 0, parked: 0, completed: 0, errored: 0, cancelled: 0, blocked: 0 },
    ready: new Set(),
    running: new Set(),
    held: new Set(),
    filed: 0,
    requeues: 0,
    queue: undefined,
  };
}

/** Finds a task by its id, or by the plain name that its filer chose. */
export function findTask(board: Board, id: string): Task | undefined {
  return board.names.get(id) ?? board.tasks.get(id);
}

/** For ids that the board itself gave out. */
export function taskAt(board: Board, id: string): Task {
  const task = board.tasks.get(id);
  if (!task) throw new Error(`Task "${id}" is not on this board.`);
  return task;
}

export function openCount({ counts }: Board): number {
  return counts.pending + counts.in_progress + counts.parked + counts.blocked;
}

/** The newest re-run of a task, or the task itself. */
export function latestCopy(board: Board, task: Task): Task {
  let latest = task;
  while (latest.rerunAs) latest = taskAt(board, latest.rerunAs);
  return latest;
}

export function titleOf(task: Pick<Task, "title" | "goal">): string {
  return task.title ?? firstWords(task.goal, 80);
}

/** A title still holds for a goal that was only added to. After any other edit, the goal's first words take its place. */
export function titleForGoal({ title, goal: before }: Task, goal = before): string | undefined {
  return title === undefined || goal.includes(before) ? title : firstWords(goal, 80);
}

/** The first line of a text, cut at a word to at most `limit` characters. */
export function firstWords(text: string, limit: number): string {
  const [line = ""] = text
    .trimStart()
    .slice(0, limit + 1)
    .split("\n", 1);
  if (line.length <= limit) return line.trimEnd();
  const space = line.lastIndexOf(" ", limit - 1);
  return `${line.slice(0, space > limit / 2 ? space : limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
