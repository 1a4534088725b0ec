/**
 * How components read the conversation around them. Each hook re-renders its caller on one kind of change and returns
 * the reducer's own objects, which change in place: pass ids to memoised children, never those objects, and key a
 * `useMemo` on the `version` that comes with them.
 *
 * To show the past, nest `<ConversationContext value={new ConversationStore(id, store.events.slice(0, n))}>`.
 */
import { createContext, use, useCallback, useSyncExternalStore } from "react";
import type { Task } from "@/lib/board/board.ts";
import type { BoardState, ConversationState, Session } from "@/lib/journal/state.ts";
import type { ConversationStore, Streamed } from "./conversation-store.ts";
import { type Topic, taskTopic } from "./topics.ts";

export const ConversationContext = createContext<ConversationStore | undefined>(undefined);

/** The store itself, for its `state` and `events`. It causes no re-render. */
export function useStore(): ConversationStore {
  const store = use(ConversationContext);
  if (!store) throw new Error("This component needs a ConversationContext around it.");
  return store;
}

function useTopic<Value>(topic: Topic, read: (store: ConversationStore) => Value): Value {
  const store = useStore();
  const subscribe = useCallback((listener: () => void) => store.subscribe(topic, listener), [store, topic]);
  const snapshot = (): Value => read(store);
  return useSyncExternalStore(subscribe, snapshot, snapshot);
}

function useVersion(topic: Topic): number {
  return useTopic(topic, (store) => store.version(topic));
}

/** Re-renders on every stored event, at most once a frame. `state.cursor` is its version. */
export function useConversation(): ConversationState {
  useVersion("all");
  return useStore().state;
}

/** Re-renders when the selected value changes. Select a primitive or one of the state's objects, never a new one. */
export function useConversationValue<Value>(select: (state: ConversationState) => Value): Value {
  return useTopic("all", (store) => select(store.state));
}

type VersionedBoard = { board: BoardState | undefined; version: number };

/** Re-renders only when a task is added or edges change: the time to lay out. */
export function useBoardShape(boardId: string): VersionedBoard {
  return { version: useVersion(`shape:${boardId}`), board: useConversationValue((state) => state.boards.get(boardId)) };
}

/** Re-renders on any change to the board or one of its tasks. */
export function useBoard(boardId: string): VersionedBoard {
  return { version: useVersion(`board:${boardId}`), board: useStore().state.boards.get(boardId) };
}

/** Re-renders when the task changes, or why it is idle, or anything in the sessions under it: usage, steps, pieces. */
export function useTask(boardId: string, taskId: string): VersionedBoard & { task: Task | undefined } {
  const version = useVersion(taskTopic(boardId, taskId)) + useVersion("holds");
  const board = useStore().state.boards.get(boardId);
  return { board, task: board?.tasks.get(taskId), version };
}

/**
 * Re-renders on the session's own events. Only the chat's `transcript` has words: for any other session, fetch
 * `sessionUrl(id, "transcript")` again when `version` changes.
 */
export function useSession(sessionId: string): { session: Session | undefined; version: number } {
  return { version: useVersion(`session:${sessionId}`), session: useStore().state.sessions.get(sessionId) };
}

/** The session's step in flight. Tokens re-render the callers of this hook and nothing else. */
export function useProgress(sessionId: string | undefined): Streamed | undefined {
  return useTopic(`progress:${sessionId}`, (store) => store.streamed(sessionId ?? ""));
}

/** Why the session's model call is held back, such as a rate limit. Tokens cause no re-render. */
export function useWaiting(sessionId: string | undefined): string | undefined {
  return useTopic(`progress:${sessionId}`, (store) => store.streamed(sessionId ?? "")?.waiting);
}
