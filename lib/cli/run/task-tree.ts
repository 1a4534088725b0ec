import { isFinished, type TaskStatus } from "../../board/status.ts";
import { type PlacedTask, parentOf, sessionAt, taskOf } from "../../journal/lookup.ts";
import type { BoardState, ConversationState } from "../../journal/state.ts";

export type Row = PlacedTask & { depth: number; parent?: Row };

/** Who keeps a row when the window is too short for all. */
const URGENCY: TaskStatus[][] = [
  ["in_progress", "parked"],
  ["errored", "blocked"],
  ["pending"],
  ["completed", "cancelled"],
];

/** The task whose worker keeps this board. A delegate's post session between the two is passed over. */
function parentTask(state: ConversationState, board: BoardState): PlacedTask | undefined {
  let session = state.sessions.get(board.sessionId);
  while (session && !session.task) session = parentOf(state, session);
  return session && taskOf(state, session);
}

/** `t_1/t_2`: ids are unique only within a session. */
export function taskPath(state: ConversationState, { board, task }: PlacedTask): string {
  const parent = parentTask(state, board);
  if (parent) return `${taskPath(state, parent)}/${task.id}`;
  const keeper = sessionAt(state, board.sessionId);
  return keeper.kind === "post" ? `${keeper.worker}/${task.id}` : task.id;
}

/** The tasks of the last run, each followed by its pieces. */
export function taskRows(state: ConversationState): Row[] {
  const since = state.runs.at(-1)?.startedAt ?? 0;
  const boardsUnder = new Map<unknown, BoardState[]>();
  for (const board of state.boards.values()) {
    const parent = parentTask(state, board)?.task;
    boardsUnder.set(parent, [...(boardsUnder.get(parent) ?? []), board]);
  }
  const rows: Row[] = [];
  function add(parent?: Row): void {
    for (const board of boardsUnder.get(parent?.task) ?? []) {
      for (const task of board.tasks.values()) {
        if (isFinished(task.status) && (task.endedAt ?? since) < since) continue;
        const row = { board, task, parent, depth: parent ? parent.depth + 1 : 0 };
        rows.push(row);
        add(row);
      }
    }
  }
  add();
  return rows;
}

/** At most `room` rows in their order, the most urgent first to be kept, and never a piece without its parent. */
export function fitRows(rows: Row[], room: number): Row[] {
  if (rows.length <= room) return rows;
  const kept = new Set<Row>();
  for (const row of URGENCY.flatMap((statuses) => rows.filter(({ task }) => statuses.includes(task.status)))) {
    if (kept.size >= room) break;
    const missing: Row[] = [];
    for (let at: Row | undefined = row; at && !kept.has(at); at = at.parent) missing.unshift(at);
    for (const each of missing.slice(0, room - kept.size)) kept.add(each);
  }
  return rows.filter((row) => kept.has(row));
}
