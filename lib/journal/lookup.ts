import { type Task, taskAt } from "../board/board.ts";
import type { BoardState, ConversationState, Entry, InputEntry, Run, Session, Turn } from "./state.ts";

export type PlacedTask = { board: BoardState; task: Task };

/** A session's id is its conversation's id, and for any but the chat a dot and a number. */
export function conversationIdOf(sessionId: string): string {
  return sessionId.split(".", 1)[0] ?? sessionId;
}

export function sessionAt(state: ConversationState, id: string): Session {
  const session = state.sessions.get(id);
  if (!session) throw new Error(`Session "${id}" is not in this conversation.`);
  return session;
}

export function boardAt(state: ConversationState, id: string): BoardState {
  const board = state.boards.get(id);
  if (!board) throw new Error(`Board "${id}" is not in this conversation.`);
  return board;
}

export function chatOf(state: ConversationState): Session {
  return sessionAt(state, state.id);
}

export function parentOf(state: ConversationState, session: Session): Session | undefined {
  return session.parentId === undefined ? undefined : sessionAt(state, session.parentId);
}

export function isWithin(state: ConversationState, sessionId: string, top: Session): boolean {
  if (top.kind === "chat") return true;
  for (let at = state.sessions.get(sessionId); at; at = parentOf(state, at)) if (at === top) return true;
  return false;
}

/** The task that this session was opened to work. */
export function taskOf(state: ConversationState, session: Session): PlacedTask | undefined {
  if (!session.task) return undefined;
  const board = boardAt(state, session.task.boardId);
  return { board, task: taskAt(board, session.task.taskId) };
}

/** The board on which this task was split. */
export function piecesOf(state: ConversationState, task: Task): BoardState | undefined {
  return task.sessionId === undefined ? undefined : state.sessions.get(task.sessionId)?.sessionBoard;
}

export function openRun(state: ConversationState): Run | undefined {
  const run = state.runs.at(-1);
  return run?.outcome ? undefined : run;
}

/** Names the present attempt of a tool task, as a call's key names a call. */
export function taskKey(board: BoardState, task: Task): string {
  return `${board.id}/${task.attempts.length}/${task.id}`;
}

export function startsTurn(input: InputEntry): boolean {
  return input.kind !== "answer" && input.kind !== "aside";
}

/** What a turn passes on when it posts: the post that the session above waits on, or else the last that it was told. */
export function postCause({ heard }: Turn): InputEntry | undefined {
  return heard.find((input) => input.postId !== undefined) ?? heard.findLast(startsTurn);
}

/** Whether someone asks for work in this input, where the other kinds bring news of it. */
export function isRequest(entry: Entry): entry is InputEntry {
  return entry.type === "input" && ["message", "task", "post", "round"].includes(entry.kind);
}

/** Whether this session worked a task that has since ended, or gone on to another session. */
export function isClosed(state: ConversationState, session: Session): boolean {
  const task = taskOf(state, session)?.task;
  return task !== undefined && (task.endedAt !== undefined || task.sessionId !== session.id);
}
