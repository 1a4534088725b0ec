import { createContext, use, useMemo } from "react";
import { useBoard } from "@/components/live/conversation.ts";
import type { Task } from "@/lib/board/board.ts";
import { criticalPath } from "@/lib/board/graph.ts";
import type { TaskStatus } from "@/lib/board/status.ts";
import { useNow } from "./clock.ts";

/** No statuses means all of them. The empty assignee stands for tasks that have none. */
export type Filter = { statuses: TaskStatus[]; assignee?: string };
export const NO_FILTER: Filter = { statuses: [] };

export function passes({ statuses, assignee }: Filter, task: Task): boolean {
  if (assignee !== undefined && assignee !== (task.assignee ?? "")) return false;
  return statuses.length === 0 || statuses.includes(task.status);
}

/** What the three views share. `critical` maps each task of the critical path to the next. */
type Marks = {
  boardId: string;
  selected?: string;
  filter: Filter;
  critical: ReadonlyMap<string, string | undefined>;
  /** Its plan waits for review, so its edges can be changed on the graph. */
  reviewing: boolean;
};

export const MarksContext = createContext<Marks | undefined>(undefined);

export function useMarks(): Marks {
  const marks = use(MarksContext);
  if (!marks) throw new Error("This component belongs in a board's view.");
  return marks;
}

/** The same map for as long as the path is the same. One task alone is no path. */
export function useCriticalPath(boardId: string): Marks["critical"] {
  const { board } = useBoard(boardId);
  const now = useNow(false);
  const key = JSON.stringify(criticalPath(board?.tasks.values() ?? [], now).map(({ id }) => id));
  return useMemo(() => {
    const ids: string[] = JSON.parse(key);
    return new Map(ids.length > 1 ? ids.map((id, at) => [id, ids[at + 1]]) : []);
  }, [key]);
}
