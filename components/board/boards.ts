import { type Board, type Task, taskAt } from "@/lib/board/board.ts";
import { type PlacedTask, piecesOf, sessionAt, taskOf } from "@/lib/journal/lookup.ts";
import type { BoardState, ConversationState } from "@/lib/journal/state.ts";

/** The boards that are not inside a task: the chat's own, and those of post sessions. */
export function topBoards(state: ConversationState): BoardState[] {
  return [...state.boards.values()].filter((board) => isOnTop(state, board));
}

/** A session board lasts through many runs, so the newest board is the one that a run last began to file on. */
export function newestBoard(state: ConversationState): BoardState | undefined {
  for (const run of state.runs.toReversed()) {
    const board = [...run.boards].findLast((each) => isOnTop(state, each));
    if (board) return board;
  }
  return topBoards(state).at(-1);
}

/** The newest board or, where all that it holds is one split task, the board on which the work is to be seen. */
export function followedBoard(state: ConversationState, board = newestBoard(state)): BoardState | undefined {
  const [only] = board?.tasks.size === 1 ? board.tasks.values() : [];
  const inside = only && boardInside(state, only);
  return inside?.tasks.size ? followedBoard(state, inside) : board;
}

export function boardInside(state: ConversationState, task: Task): BoardState | undefined {
  return piecesOf(state, task) ?? state.sessions.get(task.sessionId ?? "")?.boards.at(-1);
}

function isOnTop(state: ConversationState, board: BoardState): boolean {
  return sessionAt(state, board.sessionId).task === undefined;
}

/** The tasks that this board is inside, the outermost first. */
export function tasksAbove(state: ConversationState, board: BoardState): PlacedTask[] {
  const above = taskOf(state, sessionAt(state, board.sessionId));
  return above ? [...tasksAbove(state, above.board), above] : [];
}

export function boardName(state: ConversationState, board: BoardState): string {
  const keeper = sessionAt(state, board.sessionId);
  const name = board.source?.name ?? (board.kind === "skill" ? "Plan" : "Delegated tasks");
  const alike = keeper.boards.filter(({ kind, source }) => kind === board.kind && source?.name === board.source?.name);
  const numbered = alike.length > 1 ? `${name} ${alike.indexOf(board) + 1}` : name;
  return keeper.kind === "post" ? `${keeper.worker}: ${numbered}` : numbered;
}

/** The newest run of each task. */
export function currentTasks(board: Board): Task[] {
  return [...board.tasks.values()].filter((task) => !task.rerunAs);
}

/** Tasks in filing order, where a re-run takes its original's place, after the superseded runs that are asked for. */
export function groupedTasks(board: Board, shows: (superseded: Task) => boolean): Task[] {
  const tasks: Task[] = [];
  for (const first of board.tasks.values()) {
    if (first.rerunOf) continue;
    let task = first;
    for (; task.rerunAs; task = taskAt(board, task.rerunAs)) if (shows(task)) tasks.push(task);
    tasks.push(task);
  }
  return tasks;
}

/** The runs that this one superseded, the oldest first. */
export function earlierRuns(board: Board, task: Task): Task[] {
  const runs: Task[] = [];
  for (let id = task.rerunOf; id; id = runs[0]?.rerunOf) runs.unshift(taskAt(board, id));
  return runs;
}
