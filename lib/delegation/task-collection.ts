import type { Task } from "../board/board.ts";
import { strandedTasks } from "../board/graph.ts";
import { canMove, IllegalTaskTransitionError, type TaskStatus } from "../board/status.ts";
import { type ActionResult, type TaskToolInput, taskToolSchemas } from "../journal/action-schema.ts";
import { type TaskView, taskView } from "../journal/snapshot.ts";
import { toJson } from "../tools/from-ai-tool.ts";
import { describeIssues } from "../tools/input.ts";
import { addTask, type TaskDraft } from "./add-task.ts";
import { type Desk, type FoundTask, findOnDesk, taskNotFound } from "./desk.ts";
import { emitChange } from "./emit.ts";
import { taskCommands } from "./task-commands.ts";

export type WriteVerdict = { outcome: "recorded" } | { outcome: "declined"; reason: string };

/**
 * A board as code drives it. A refused transition throws `IllegalTaskTransitionError`, and a refused write gives a
 * `declined` verdict. A task is known by the id that it was added under.
 */
export type TaskCollection = {
  /** Gives the new task's id, or throws with the refusal. */
  addTask(draft: TaskDraft): string;
  /** The drafts may be in any order. */
  addTasks(drafts: readonly TaskDraft[]): void;
  get(taskId: string): TaskView | undefined;
  list(filter?: { status?: TaskStatus }): TaskView[];
  /** The pending tasks that can never start, each with the errored or cancelled task that is the cause. */
  stranded(): { taskId: string; behind: string }[];
  complete(taskId: string, output: unknown): WriteVerdict;
  fail(taskId: string, error: string): WriteVerdict;
  block(taskId: string, reason?: string): WriteVerdict;
  unblock(taskId: string): WriteVerdict;
  cancel(taskId: string, reason?: string): WriteVerdict;
  update(taskId: string, patch: TaskToolInput<"updateTask">["patch"]): WriteVerdict;
};

export function taskCollection(desk: Desk): TaskCollection {
  const boards = (): FoundTask["board"][] => desk.places.flatMap((place) => place.board() ?? []);
  const find = (taskId: string, to?: TaskStatus): FoundTask => {
    const found = findOnDesk(desk, taskId);
    if (!found) throw new Error(taskNotFound(taskId).error);
    const { status } = found.task;
    if (to && !(to === "pending" ? status === "blocked" : canMove(status, to))) {
      throw new IllegalTaskTransitionError(taskId, status, to);
    }
    return found;
  };
  const idOf = (taskId: string, to?: TaskStatus): string => find(taskId, to).task.id;
  const add = (draft: TaskDraft): string => {
    const checked = taskToolSchemas.addTask.safeParse(draft);
    if (!checked.success) throw new Error(describeIssues(checked.error.issues));
    const input = draft.input === undefined ? undefined : toJson(draft.input);
    const added = addTask(desk, { ...checked.data, input, maxAttempts: draft.maxAttempts });
    if (!added.ok) throw new Error(added.hint ? `${added.error}: ${added.hint}` : added.error);
    return draft.id ?? added.taskId;
  };
  return {
    addTask: add,
    addTasks: (drafts) => {
      for (const draft of dependenciesFirst(drafts)) add(draft);
    },
    get: (taskId) => {
      const found = findOnDesk(desk, taskId);
      return found && viewOf(found.task);
    },
    list: ({ status } = {}) =>
      boards()
        .flatMap((board) => [...board.tasks.values()])
        .filter((task) => !task.rerunAs && (!status || task.status === status))
        .map(viewOf),
    stranded: () =>
      boards()
        .flatMap((board) => [...strandedTasks(board)])
        .map(([task, cause]) => ({ taskId: task.name ?? task.id, behind: cause.name ?? cause.id })),
    complete: (id, output) =>
      verdict(taskCommands.completeTask(desk, { taskId: idOf(id, "completed"), output: toJson(output) })),
    fail: (id, error) => verdict(taskCommands.failTask(desk, { taskId: idOf(id, "errored"), error })),
    block: (id, reason) => verdict(taskCommands.blockTask(desk, { taskId: idOf(id, "blocked"), reason })),
    cancel: (id, reason) => verdict(taskCommands.cancelTask(desk, { taskId: idOf(id), reason })),
    update: (id, patch) => verdict(taskCommands.updateTask(desk, { taskId: idOf(id), patch })),
    unblock: (id) => {
      const { board, task } = find(id, "pending");
      emitChange(desk.host, board, task.id, { kind: "unblocked" });
      return { outcome: "recorded" };
    },
  };
}

export function viewOf(task: Task): TaskView {
  return { ...taskView(task), id: task.name ?? task.id };
}

function verdict(result: ActionResult): WriteVerdict {
  return result.ok ? { outcome: "recorded" } : { outcome: "declined", reason: result.error };
}

/** Keeps the given order where it can. Throws on a cycle. */
function dependenciesFirst(drafts: readonly TaskDraft[]): TaskDraft[] {
  const unplaced = new Set(drafts.map((draft) => draft.id));
  const waiters = new Map<string | undefined, TaskDraft[]>();
  const ordered: TaskDraft[] = [];
  const stack = drafts.toReversed();
  for (let draft = stack.pop(); draft; draft = stack.pop()) {
    const missing = draft.deps?.findLast((id) => unplaced.has(id));
    if (missing !== undefined) {
      const waiting = waiters.get(missing) ?? [];
      waiting.push(draft);
      waiters.set(missing, waiting);
      continue;
    }
    ordered.push(draft);
    unplaced.delete(draft.id);
    for (const waiter of waiters.get(draft.id)?.reverse() ?? []) stack.push(waiter);
    waiters.delete(draft.id);
  }
  if (waiters.size > 0)
    throw new Error(`dependency_cycle: these tasks wait on each other: ${[...waiters.keys()].join(", ")}.`);
  return ordered;
}
