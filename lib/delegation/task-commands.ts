import { matchName } from "../board/assignee.ts";
import type { TaskPatch } from "../board/change.ts";
import { strandedTasks } from "../board/graph.ts";
import { canMove, isFinished, type TaskStatus } from "../board/status.ts";
import type { ActionResult, TaskToolInput, TaskToolName } from "../journal/action-schema.ts";
import { whyIdle } from "../journal/why-idle.ts";
import { asText } from "../journal/wire.ts";
import { excerpt, fairLimit, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import { addTask, NO_BOARD } from "./add-task.ts";
import { type Desk, type FoundTask, findAssignee, findOnDesk, taskNotFound } from "./desk.ts";
import { emitChange } from "./emit.ts";
import { endTask } from "./endings.ts";
import { illegalTransition, notYourTask, terminalWrite } from "./refusals.ts";

const OK: ActionResult = { ok: true };
const LISTED_OUTPUT = 400;

/** The nine task commands. Each reports a problem as a result, and then has changed nothing. */
export const taskCommands: { [Name in TaskToolName]: (desk: Desk, input: TaskToolInput<Name>) => ActionResult } = {
  addTask,
  listTasks,
  assignTask: (desk, { taskId, assignee }) => withTask(desk, taskId, (found) => patchTask(desk, found, { assignee })),
  updateTask: (desk, { taskId, patch: { addLabel, removeLabel, assignee, ...patch } }) =>
    withTask(desk, taskId, (found) => {
      const labels = new Set(found.task.labels);
      if (addLabel) labels.add(addLabel);
      if (removeLabel) labels.delete(removeLabel);
      const relabelled = addLabel || removeLabel ? [...labels] : undefined;
      return patchTask(desk, found, {
        ...patch,
        assignee: assignee?.trim() ? assignee : undefined,
        labels: relabelled,
      });
    }),
  completeTask: (desk, { taskId, output }) =>
    move(desk, taskId, "completed", ({ board, task }) =>
      endTask(desk.host, board, task, { kind: "completed", by: desk.by, output }),
    ),
  failTask: (desk, { taskId, error }) =>
    move(desk, taskId, "errored", ({ board, task }) =>
      endTask(desk.host, board, task, { kind: "errored", by: desk.by, error }),
    ),
  cancelTask: (desk, { taskId, reason }) =>
    move(desk, taskId, "cancelled", ({ board, task }) =>
      endTask(desk.host, board, task, { kind: "cancelled", by: desk.by, reason }),
    ),
  blockTask: (desk, { taskId, reason }) =>
    move(desk, taskId, "blocked", ({ board, task }) =>
      emitChange(desk.host, board, task.id, { kind: "blocked", reason }),
    ),
  answerTask: (desk, { taskId, answer }) =>
    withTask(desk, taskId, ({ board, task }) => {
      if (task.question === undefined) {
        const error = `not_parked_on_question: task "${task.id}" is ${task.status} and is not asking anything.`;
        return { ok: false, taskId: task.id, error };
      }
      emitChange(desk.host, board, task.id, { kind: "answered", answer });
      return OK;
    }),
};

export function withTask(desk: Desk, taskId: string, act: (found: FoundTask) => ActionResult): ActionResult {
  if (desk.places.length === 0) return NO_BOARD;
  const found = findOnDesk(desk, taskId);
  return found ? act(found) : taskNotFound(taskId);
}

/** A refused assignee refuses the whole patch. Without one, a patch applies to a finished task too. */
export function patchTask(desk: Desk, { place, task }: FoundTask, patch: TaskPatch): ActionResult {
  const staffed = typeof patch.assignee === "string" ? findAssignee([place], patch.assignee) : undefined;
  if (staffed && "ok" in staffed) return { ...staffed, taskId: task.id };
  if (patch.assignee !== undefined && isFinished(task.status)) return terminalWrite(task, "assignee");
  // Opening brings the stored team up to date, so that it has an assignee from a skill that was loaded since.
  emitChange(desk.host, place.open(), task.id, {
    kind: "updated",
    patch: { ...patch, assignee: staffed?.assignee ?? patch.assignee },
  });
  return OK;
}

function move(desk: Desk, taskId: string, to: TaskStatus, change: (found: FoundTask) => void): ActionResult {
  return withTask(desk, taskId, (found) => {
    const { task } = found;
    if (desk.holding && desk.holding !== task) return notYourTask(desk.holding, task);
    if (to === "cancelled" && isFinished(task.status)) return terminalWrite(task, "status");
    // A task that has just been answered is pending only for a slot: its worker is still in the middle of a turn.
    const status = to === "blocked" && task.status === "pending" && task.answer ? "in_progress" : task.status;
    if (!canMove(status, to)) return illegalTransition({ ...task, status }, to);
    change(found);
    return OK;
  });
}

function listTasks({ host, places }: Desk, { status, assignee }: TaskToolInput<"listTasks">): ActionResult {
  if (places.length === 0) return NO_BOARD;
  const rows = places.flatMap((place) => {
    const board = place.board();
    if (!board) return [];
    const stranded = strandedTasks(board);
    return [...board.tasks.values()]
      .filter((task) => !status || task.status === status)
      .filter((task) => !assignee || matchName([task.assignee ?? ""], assignee))
      .map((task) => ({ task, output: asText(task.output), why: whyIdle(host.state, board, task, stranded) }));
  });
  const limit = Math.min(
    LISTED_OUTPUT,
    fairLimit(
      rows.map((row) => row.output.length),
      OUTPUT_BUDGET,
    ),
  );
  const tasks = rows.map(({ task, output, why }) => ({
    id: task.id,
    goal: task.goal,
    status: task.status,
    assignee: task.assignee,
    deps: task.deps,
    priority: task.priority,
    metadata: task.metadata,
    labels: task.labels.length > 0 ? task.labels : undefined,
    error: task.error,
    question: task.question,
    waiting: why,
    output: output.length > limit ? excerpt(output, limit, task.id) : task.output,
  }));
  return { ok: true, tasks };
}
