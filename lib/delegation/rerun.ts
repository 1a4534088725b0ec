import { latestCopy, type Task, titleForGoal } from "../board/board.ts";
import { refreshedBy, strandedTasks } from "../board/graph.ts";
import { isFinished } from "../board/status.ts";
import type { ActionResult, Refusal } from "../journal/action-schema.ts";
import { isClosed, type PlacedTask, sessionAt, taskOf } from "../journal/lookup.ts";
import type { BoardState, ConversationState } from "../journal/state.ts";
import { freeTaskId } from "./add-task.ts";
import type { BoardHost } from "./board-host.ts";
import { startDrain } from "./drain.ts";
import { emitChange } from "./emit.ts";
import { standIns } from "./split.ts";

type Edit = { goal?: string; input?: unknown };

/**
 * Files copies of a task and of all that depends on it, which reuse every other result. If the task is a piece of one
 * that has ended, that one is copied too, and so on up; those copies carry on their originals' sessions.
 */
export function rerunTask(host: BoardHost, board: BoardState, original: Task, edit: Edit): ActionResult {
  const task = latestCopy(board, original);
  const ancestors = endedAncestors(host.state, board);
  if ("ok" in ancestors) return ancestors;
  const refusal = refuseStranded(board, task);
  if (refusal) return refusal;
  // From the top down, so that each session is open again before anything is filed in it.
  for (const above of ancestors.reverse()) copyFrom(host, above.board, above.task, {}, above.task.sessionId);
  const taskIds = copyFrom(host, board, task, {
    goal: edit.goal ?? original.goal,
    input: edit.input ?? original.input,
  });
  return { ok: true, taskId: taskIds[0], taskIds };
}

function endedAncestors(state: ConversationState, board: BoardState): PlacedTask[] | Refusal {
  const session = sessionAt(state, board.sessionId);
  const above = taskOf(state, session);
  if (!above || !isClosed(state, session)) return [];
  if (above.task.rerunAs || above.task.sessionId !== session.id) {
    const error = `superseded: ${above.task.id}, which this task was part of, has been run again since. Re-run a task of the new run.`;
    return { ok: false, error };
  }
  const further = endedAncestors(state, above.board);
  return "ok" in further ? further : [above, ...further];
}

function refuseStranded(board: BoardState, task: Task): Refusal | undefined {
  const stranded = strandedTasks(board);
  for (const dep of standIns(board, task.deps)) {
    const cause = dep.status === "errored" || dep.status === "cancelled" ? dep : stranded.get(dep);
    if (!cause) continue;
    const error = `dependency_not_completed: ${task.id} needs ${cause.id}, which is ${cause.status}. Re-run ${cause.id} instead.`;
    return { ok: false, taskId: task.id, error };
  }
  return undefined;
}

function copyFrom(host: BoardHost, board: BoardState, first: Task, edit: Edit, workSessionId?: string): string[] {
  const session = sessionAt(host.state, board.sessionId);
  const taskIds = refreshedBy(first).map((task) => {
    const { assignee, priority, metadata, maxAttempts, name } = task;
    const { goal = task.goal, input = task.input } = task === first ? edit : {};
    const held = board.held.has(task) || undefined;
    if (!isFinished(task.status))
      emitChange(host, board, task.id, { kind: "cancelled", by: "board", reason: "Re-run" });
    return emitChange(host, board, freeTaskId(session, board), {
      kind: "added",
      by: "person",
      goal,
      input,
      title: titleForGoal(task, goal),
      assignee,
      priority,
      metadata,
      maxAttempts,
      held,
      deps: [...new Set(standIns(board, task.deps).map((dep) => dep.id))],
      // Code knows a task by its name, so on a fixed board the name moves to the copy.
      name: board.kind === "fixed" ? (name ?? task.id) : undefined,
      rerunOf: task.id,
      workSessionId: task === first ? workSessionId : undefined,
    }).id;
  });
  startDrain(host, board);
  return taskIds;
}
