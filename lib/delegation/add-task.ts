import { findTask } from "../board/board.ts";
import { brokenCap } from "../board/caps.ts";
import type { Refusal, TaskToolInput } from "../journal/action-schema.ts";
import { isClosed, openRun } from "../journal/lookup.ts";
import type { BoardState, Session } from "../journal/state.ts";
import { pauseRun } from "../turn/call-model.ts";
import { type Desk, findAssignee, type Place } from "./desk.ts";
import { emitChange } from "./emit.ts";
import { standIns } from "./split.ts";

const MAX_BOARD_DEPTH = 5;
const SESSION_TASK_ATTEMPTS = 2;
const MAX_SAME_FILINGS = 3;
const WHEN_QUEUE_IS_FULL: Record<Desk["by"], string> = {
  owner: "Call runBoard, then add the rest. Cancel any that it leaves stranded.",
  worker: "List in your reply the work that you could not add.",
  person: "Let some run, or cancel some.",
  board: "Raise its maxEnqueuedTasks.",
};

export type TaskDraft = TaskToolInput<"addTask"> & { maxAttempts?: number };
export const NO_BOARD: Refusal = { ok: false, error: "no_delegation_board" };

/** Checks in the contract's order: a board, the assignee, the caps, then the id and the dependencies. */
export function addTask(desk: Desk, draft: TaskDraft): { ok: true; taskId: string } | Refusal {
  const { host, session, by } = desk;
  const staffed = staff(desk, draft.assignee?.trim() ? draft.assignee : undefined);
  if ("ok" in staffed) return staffed;
  const { place, assignee } = staffed;
  const refusal = refuseMore(desk, place);
  if (refusal) return refusal;
  const name = draft.id?.trim() || undefined;
  const existing = place.board();
  if (name && existing && findTask(existing, name)) {
    return { ok: false, error: `duplicate_task_id: this board already has a task "${name}". Choose another id.` };
  }
  const deps = resolveDeps(desk, place, draft.deps ?? []);
  if ("ok" in deps) return deps;

  const board = place.open();
  const taskId = freeTaskId(session, board, name);
  const { goal, priority, metadata } = draft;
  const input = draft.input === null || draft.input === "" ? undefined : draft.input;
  emitChange(host, board, taskId, {
    kind: "added",
    by,
    goal,
    deps,
    title: draft.title?.trim() || undefined,
    assignee,
    input,
    priority,
    metadata,
    maxAttempts: place.kind === "session" ? SESSION_TASK_ATTEMPTS : draft.maxAttempts,
    name: name === taskId ? undefined : name,
    held: needsReview(desk, board) || undefined,
  });
  if ((openRun(host.state)?.timesFiled ?? 0) > MAX_SAME_FILINGS) {
    const who = assignee ?? "the default worker";
    pauseRun(host, session, "repeat", `Paused: the same work was filed for ${who} a fourth time, as ${taskId}.`);
  }
  return { ok: true, taskId };
}

function needsReview({ session, by }: Desk, board: BoardState): boolean {
  const asked = session.kind === "chat" && session.review;
  const inPlan = board.review?.state === "requested" || board.held.size > 0;
  if (by === "owner") return inPlan || asked;
  if (by === "person") return inPlan;
  // The seed of a fixed board that the model called itself. As a task, the board was in a plan already.
  return asked && by === "board" && board.drains === 0 && !!session.turn?.openCalls.has(board.source?.callKey ?? "");
}

/** Ids are unique across a session's boards, so one that is taken gets a suffix. */
export function freeTaskId(session: Session, board: BoardState, name?: string): string {
  const taken = (id: string): boolean => session.taskBoards.has(id) || board.names.has(id);
  if (name !== undefined && !taken(name)) return name;
  let number = name === undefined ? session.taskBoards.size + 1 : 2;
  while (taken(`${name ?? "t"}_${number}`)) number++;
  return `${name ?? "t"}_${number}`;
}

/** A name decides the board. With none, the default worker takes the task, or else the only delegate that could. */
function staff({ places }: Desk, given: string | undefined): { place: Place; assignee?: string } | Refusal {
  const place = places.find(({ kind }) => kind !== "session") ?? places[0];
  if (!place) return NO_BOARD;
  if (given !== undefined) return findAssignee(places, given);
  return {
    place,
    assignee: place.kind === "session" && place.teammates.length === 1 ? place.teammates[0]?.name : undefined,
  };
}

function refuseMore({ host, session, by }: Desk, place: Place): Refusal | undefined {
  const total = (hint: string): Refusal => ({ ok: false, error: "total_task_cap_exceeded", hint });
  if (isClosed(host.state, session)) {
    return {
      ok: false,
      error: "session_closed: the task that this session worked has ended. Re-run that task instead.",
    };
  }
  if (place.kind === "session" && session.depth >= MAX_BOARD_DEPTH) {
    return total(`Work cannot be split more than ${MAX_BOARD_DEPTH} boards deep. Do this part yourself.`);
  }
  if (place.kind === "session" && (session.chain?.tasks ?? 0) >= host.taskChainLimit) {
    return total(`One top task can have ${host.taskChainLimit} tasks under it. Finish with the pieces that exist.`);
  }
  switch (brokenCap(place.board(), place.caps)) {
    case "total":
      return total(`This board has had its ${place.caps.total} tasks, and running it frees none. Finish with these.`);
    case "enqueued": {
      const hint = `The board is at its limit of waiting tasks, ${place.caps.enqueued}. ${WHEN_QUEUE_IS_FULL[by]}`;
      return { ok: false, error: "enqueued_task_cap_exceeded", hint };
    }
    default:
      return undefined;
  }
}

/** Only a task that is already on the board can be depended on, so filing can form no cycle. */
export function resolveDeps({ session }: Desk, place: Place, given: readonly string[]): string[] | Refusal {
  const board = place.board();
  const deps = new Set<string>();
  for (const id of given) {
    const task = board && findTask(board, id.trim());
    if (task) {
      for (const dep of standIns(board, [task.id])) deps.add(dep.id);
      continue;
    }
    const elsewhere = session.boards.some((other) => findTask(other, id.trim()));
    const error = elsewhere
      ? `"${id}" is on another board, and a dependency cannot cross boards. Put what this task needs of it in the goal.`
      : `there is no task "${id}" on this board. Add it first, then this task again.`;
    return { ok: false, error: `unknown_dependency: ${error}` };
  }
  return [...deps];
}
