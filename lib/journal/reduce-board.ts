import { applyChange, releaseHeld } from "../board/apply-change.ts";
import { emptyBoard, type Task, taskAt } from "../board/board.ts";
import type { EventOf, JournalEvent } from "./events.ts";
import { boardAt, openRun, sessionAt, taskKey } from "./lookup.ts";
import type { BoardState, ConversationState, Run } from "./state.ts";

export function reduceBoard(state: ConversationState, event: Extract<JournalEvent, { boardId: string }>): void {
  if (event.type === "board-opened") {
    open(state, event);
    return;
  }
  const board = boardAt(state, event.boardId);
  switch (event.type) {
    case "task-change":
      changeTask(state, board, event);
      break;
    case "team-changed":
      board.team = event.team;
      break;
    case "drain-started":
      board.draining = true;
      board.drains++;
      break;
    case "drain-ended":
      board.draining = false;
      break;
    case "review-requested":
      board.review = { state: "requested" };
      state.reviews.add(board);
      break;
    case "review-decided":
      state.reviews.delete(board);
      board.review = event.comment === undefined ? undefined : { state: "rejected", comment: event.comment };
      if (!board.review) releaseHeld(board);
      break;
  }
}

function open(state: ConversationState, event: EventOf<"board-opened">): void {
  const { boardId: id, sessionId, seq, team, source, kind } = event;
  const session = sessionAt(state, sessionId);
  const board: BoardState = {
    ...emptyBoard(kind, event.concurrency),
    id,
    sessionId,
    seq,
    team,
    source,
    draining: false,
    drains: 0,
  };
  state.boards.set(id, board);
  session.boards.push(board);
  if (kind === "session") session.sessionBoard = board;
  if (kind === "skill" && session.turn) session.turn.boardId = id;
}

function changeTask(state: ConversationState, board: BoardState, event: EventOf<"task-change">): void {
  const task = applyChange(board, event.taskId, event, event.at);
  if (board.running.size > 0) state.busyBoards.add(board);
  else state.busyBoards.delete(board);
  if (state.waits.size > 0 && task.status !== "in_progress") state.waits.delete(taskKey(board, task));
  if (event.kind === "added") countFiling(state, board, task, event);
  if ((event.kind === "added" || event.kind === "started") && event.workSessionId) assignSession(state, board, task);
}

function countFiling(
  state: ConversationState,
  board: BoardState,
  task: Task,
  { by }: Extract<EventOf<"task-change">, { kind: "added" }>,
): void {
  const session = sessionAt(state, board.sessionId);
  const run = openRun(state);
  session.taskBoards.set(task.id, board);
  run?.boards.add(board);
  if (task.rerunOf) return;
  if (board.kind === "session") {
    if (session.chain) session.chain.tasks++;
    if (by === "owner") session.turn?.filed.push(task.id);
  }
  if (!run) return;
  const key = by === "owner" || by === "worker" ? filingKey(run, board, task) : undefined;
  run.timesFiled = key === undefined ? 0 : (run.filings.get(key) ?? 0) + 1;
  if (key !== undefined) run.filings.set(key, run.timesFiled);
}

/**
 * Dependencies count by their work, since a loop gives each turn of it a new id. They count by their origin too, so
 * that the later stages of a pipeline stay apart for each input that it started from.
 */
function filingKey(run: Run, board: BoardState, task: Task): string {
  const work = workOf(run, task);
  if (task.deps.length === 0) return String(work);
  const deps = new Set<string>();
  let origin = 0;
  for (const id of task.deps) {
    let lineage = run.lineages.get(`${board.id}/${id}`);
    if (!lineage) {
      const own = workOf(run, taskAt(board, id));
      lineage = { work: own, origin: own };
      run.lineages.set(`${board.id}/${id}`, lineage);
    }
    deps.add(`${lineage.work}:${lineage.origin}`);
    origin = Math.max(origin, lineage.origin);
  }
  run.lineages.set(`${board.id}/${task.id}`, { work, origin: task.input === undefined ? origin : work });
  return `${work} ${[...deps].sort()}`;
}

function workOf({ works }: Run, { assignee, goal, input }: Task): number {
  const text = JSON.stringify([assignee, goal, input]);
  const work = works.get(text) ?? works.size;
  works.set(text, work);
  return work;
}

function assignSession(state: ConversationState, board: BoardState, task: Task): void {
  const session = sessionAt(state, task.sessionId ?? "");
  session.task = { boardId: board.id, taskId: task.id };
  session.lastTurn = undefined;
  if (session.kind !== "task") return;
  // A top task's second attempt goes on counting where its first left off.
  const firstSessionId = task.attempts[0]?.sessionId;
  const firstChain = firstSessionId === undefined ? undefined : sessionAt(state, firstSessionId).chain;
  session.chain ??= firstChain ?? { tasks: 0 };
}
