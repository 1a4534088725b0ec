import { findTask, titleForGoal } from "../board/board.ts";
import { wouldCycle } from "../board/graph.ts";
import { addTask, resolveDeps } from "../delegation/add-task.ts";
import { changeTeam, type Desk, deskAt, type FoundTask, taskNotFound } from "../delegation/desk.ts";
import { decideReview, startDrain } from "../delegation/drain.ts";
import { emitChange } from "../delegation/emit.ts";
import { illegalTransition } from "../delegation/refusals.ts";
import { rerunTask } from "../delegation/rerun.ts";
import { patchTask, withTask } from "../delegation/task-commands.ts";
import type { ActionInput, ActionResult } from "../journal/action-schema.ts";
import type { BoardState, Session } from "../journal/state.ts";
import type { FlowHost } from "./flow.ts";
import { flowOf } from "./flow-context.ts";
import { teamOf } from "./skill-team.ts";

/** Acts as a person on a task of any of the session's boards. */
export function atTask(
  host: FlowHost,
  session: Session,
  taskId: string,
  act: (desk: Desk, found: FoundTask) => ActionResult,
): ActionResult {
  const board = session.taskBoards.get(taskId) ?? session.boards.findLast((each) => findTask(each, taskId));
  if (!board) return taskNotFound(taskId);
  const desk = deskAt(host, board, "person");
  // On a fixed board a name moves to a task's copy, while a person means the very task that they picked.
  const exact = board.tasks.get(taskId);
  return withTask(desk, taskId, (found) => act(desk, exact ? { ...found, task: exact } : found));
}

function atBoard(session: Session, boardId: string, act: (board: BoardState) => ActionResult): ActionResult {
  const board = session.boards.find(({ id }) => id === boardId);
  return board ? act(board) : { ok: false, error: `board_not_found: this session has no board "${boardId}".` };
}

export function addByHand(
  host: FlowHost,
  session: Session,
  { boardId, ...draft }: ActionInput<"addTask">,
): ActionResult {
  return atBoard(session, boardId, (board) => {
    const result = addTask(deskAt(host, board, "person"), draft);
    if (result.ok) startDrain(host, board);
    return result;
  });
}

export function editTask(
  host: FlowHost,
  session: Session,
  { taskId, ...patch }: ActionInput<"editTask">,
): ActionResult {
  return atTask(host, session, taskId, (desk, found) => {
    const { place, board, task } = found;
    if ((patch.goal !== undefined || patch.deps) && (task.attempts.length > 0 || task.endedAt !== undefined)) {
      return {
        ok: false,
        taskId,
        error: `task_already_started: the goal and dependencies of "${taskId}" are fixed. Re-run it instead.`,
      };
    }
    const deps = patch.deps && resolveDeps(desk, place, patch.deps);
    if (deps && "ok" in deps) return deps;
    if (deps && wouldCycle(board, task, deps)) {
      return { ok: false, taskId, error: `dependency_cycle: "${taskId}" would have to wait for itself.` };
    }
    const result = patchTask(desk, found, { ...patch, deps, title: patch.goal && titleForGoal(task, patch.goal) });
    // Cutting an edge can free a task that a settled board had left stranded.
    if (result.ok && deps && board.drains > 0) startDrain(host, board);
    return result;
  });
}

export function unblockTask(host: FlowHost, session: Session, taskId: string): ActionResult {
  return atTask(host, session, taskId, (_desk, { board, task }) => {
    if (task.status !== "blocked") return illegalTransition(task, "pending");
    emitChange(host, board, task.id, { kind: "unblocked" });
    startDrain(host, board);
    return { ok: true };
  });
}

export function rerun(host: FlowHost, session: Session, { taskId, ...edit }: ActionInput<"rerunTask">): ActionResult {
  return atTask(host, session, taskId, (_desk, { board, task }) => {
    const result = rerunTask(host, board, task, edit);
    if (result.ok) refreshTeam(host, session, board);
    return result;
  });
}

/** Someone who mends an agent's prompt and re-runs its task expects the new prompt. A broken file keeps the old team. */
function refreshTeam(host: FlowHost, session: Session, board: BoardState): void {
  const context = board.kind === "skill" ? flowOf(host, session)?.context : undefined;
  if (!context || !board.team) return;
  const active = board.team.skills.flatMap(({ name, arguments: args }) => {
    const skill = context.engine.skills.get(name);
    return skill ? [{ skill, arguments: args }] : [];
  });
  const team = teamOf(host, context.worker, active);
  const names = new Set([...(team?.agents.map(({ name }) => name) ?? []), ...(team?.tools ?? [])]);
  const needed = [...board.team.agents.map(({ name }) => name), ...board.team.tools];
  if (team && needed.every((name) => names.has(name))) changeTeam(host, board, team);
}

export function reviewPlan(host: FlowHost, session: Session, boardId: string, comment?: string): ActionResult {
  return atBoard(session, boardId, (board) => {
    if (board.review?.state !== "requested")
      return { ok: false, error: "not_in_review: no plan on this board waits for review." };
    decideReview(host, board, comment);
    return { ok: true };
  });
}
