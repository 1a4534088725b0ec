import { type Board, type Task, taskAt } from "./board.ts";
import { type NewTask, statusAfter, type TaskChange, type TaskPatch } from "./change.ts";
import { canMove, IllegalTaskTransitionError, isFinished, type TaskStatus } from "./status.ts";

/** The only way a task changes. Throws, with the board untouched, on a move that the transition table lacks. */
export function applyChange(board: Board, taskId: string, change: TaskChange, at: number): Task {
  if (change.kind === "added") return add(board, taskId, change, at);
  const task = taskAt(board, taskId);
  const status = statusAfter(change.kind, task.status);
  // A task that waits for its pieces can ask a question too, and stays parked.
  const stays =
    change.kind === "updated" || change.kind === "retried" || (change.kind === "asked" && task.status === "parked");
  const { question = "" } = task;
  if (!stays) move(board, task, status, at);
  if (change.kind === "answered") task.answered = [...(task.answered ?? []), { question, answer: change.answer }];
  record(board, task, change, at);
  refreshReadiness(board, task);
  return task;
}

/** Lets the tasks of an approved plan start. */
export function releaseHeld(board: Board): void {
  const held = [...board.held];
  board.held.clear();
  for (const task of held) refreshReadiness(board, task);
}

function add(board: Board, id: string, fields: NewTask, at: number): Task {
  const task: Task = {
    id,
    name: fields.name,
    title: fields.title,
    goal: fields.goal,
    status: "pending",
    deps: [],
    labels: [],
    assignee: fields.assignee,
    priority: fields.priority,
    input: fields.input,
    metadata: fields.metadata,
    output: undefined,
    attempts: [],
    maxAttempts: fields.maxAttempts ?? 1,
    sessionId: fields.workSessionId,
    rerunOf: fields.rerunOf,
    endedBy: undefined,
    createdAt: at,
    startedAt: undefined,
    endedAt: undefined,
    age: board.tasks.size,
    dependents: new Set(),
    unmet: 0,
  };
  link(board, task, fields.deps);
  board.tasks.set(id, task);
  board.counts.pending++;
  if (fields.name) board.names.set(fields.name, task);
  if (fields.held) board.held.add(task);
  if (fields.rerunOf) taskAt(board, fields.rerunOf).rerunAs = id;
  else board.filed++;
  refreshReadiness(board, task);
  return task;
}

function link(board: Board, task: Task, deps: string[]): void {
  const prerequisites = deps.map((id) => taskAt(board, id));
  for (const id of task.deps) taskAt(board, id).dependents.delete(task);
  task.deps = deps;
  task.unmet = 0;
  for (const prerequisite of prerequisites) {
    prerequisite.dependents.add(task);
    if (prerequisite.status !== "completed") task.unmet++;
  }
  if (task.unmet > 0) board.queue = undefined;
}

function move(board: Board, task: Task, status: TaskStatus, at: number): void {
  if (!canMove(task.status, status)) throw new IllegalTaskTransitionError(task.id, task.status, status);
  board.counts[task.status]--;
  board.counts[status]++;
  task.status = status;
  if (task.question !== undefined) task.question = undefined;
  if (status === "in_progress") board.running.add(task);
  else board.running.delete(task);
  if (!isFinished(status)) return;
  task.endedAt = at;
  board.held.delete(task);
  if (status !== "completed") return;
  for (const dependent of task.dependents) {
    dependent.unmet--;
    refreshReadiness(board, dependent);
  }
}

function record(board: Board, task: Task, change: Exclude<TaskChange, { kind: "added" }>, at: number): void {
  if ("by" in change) task.endedBy = change.by;
  if ("output" in change) task.output = change.output;
  switch (change.kind) {
    case "started":
      task.sessionId = change.workSessionId;
      task.startedAt ??= at;
      task.attempts.push({ assignee: task.assignee, sessionId: task.sessionId, startedAt: at, endedAt: undefined });
      break;
    case "requeued":
      board.requeues++;
      task.answer = undefined;
      closeAttempt(task, at, change.error);
      break;
    case "errored":
      task.error = change.error;
      closeAttempt(task, at, change.error);
      break;
    case "completed":
      closeAttempt(task, at);
      break;
    case "cancelled":
      task.reason = change.reason;
      closeAttempt(task, at);
      break;
    case "blocked":
      task.reason = change.reason;
      break;
    case "unblocked":
      task.reason = undefined;
      break;
    case "asked":
      task.question = change.question;
      task.answer = undefined;
      break;
    case "answered":
      task.answer = change.answer;
      break;
    case "updated":
      patch(board, task, change.patch);
      break;
    case "retried":
      task.retriedBy = change.retriedBy;
      break;
  }
}

function closeAttempt(task: Task, at: number, error?: string): void {
  const attempt = task.attempts.at(-1);
  if (!attempt || attempt.endedAt !== undefined) return;
  attempt.endedAt = at;
  if (error !== undefined) attempt.error = error;
}

function patch(board: Board, task: Task, { goal, title, assignee, deps, priority, metadata, labels }: TaskPatch): void {
  if (deps) link(board, task, deps);
  if (deps || priority !== undefined) board.queue = undefined;
  if (assignee !== undefined) task.assignee = assignee ?? undefined;
  if (metadata) task.metadata = { ...task.metadata, ...metadata };
  task.goal = goal ?? task.goal;
  task.title = title ?? task.title;
  task.priority = priority ?? task.priority;
  task.labels = labels ?? task.labels;
}

/** A session board has no default worker, so there a task needs an assignee, unless it only resumes after an answer. */
function refreshReadiness(board: Board, task: Task): void {
  const staffed = board.kind !== "session" || task.assignee !== undefined || task.answer !== undefined;
  if (task.status !== "pending" || task.unmet > 0 || board.held.has(task) || !staffed) {
    board.ready.delete(task);
  } else if (!board.ready.has(task)) {
    board.ready.add(task);
    board.queue?.push(task);
  }
}
