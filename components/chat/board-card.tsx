import { clsx } from "clsx";
import { ChevronRight, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { boardName } from "@/components/board/boards.ts";
import { StatusMark } from "@/components/board/task-parts.tsx";
import { useBoard, useConversationValue } from "@/components/live/conversation.ts";
import { plural } from "@/components/ui/format.ts";
import { statusLooks } from "@/components/ui/task-status.tsx";
import { titleOf } from "@/lib/board/board.ts";
import type { TaskStatus } from "@/lib/board/status.ts";
import { usePanes } from "./panes.ts";

const BAR: TaskStatus[] = ["completed", "errored", "cancelled", "in_progress", "parked", "blocked"];
/** The tasks worth a line of their own, the most pressing first. */
const LISTED: TaskStatus[] = ["errored", "in_progress", "parked"];
const MAX_LINES = 4;

export function BoardCard({ boardId }: { boardId: string }): ReactNode {
  const { board } = useBoard(boardId);
  const name = useConversationValue((state) => board && boardName(state, board));
  const { showBoard } = usePanes();
  if (!board) return null;
  const tasks = [...board.tasks.values()].filter((task) => !task.rerunAs && !task.retriedBy);
  const withStatus = (status: TaskStatus): typeof tasks => tasks.filter((task) => task.status === status);
  const listed = LISTED.flatMap(withStatus);
  const [done, failed] = [withStatus("completed").length, withStatus("errored").length];
  return (
    <div className="overflow-hidden rounded-lg border bg-raised shadow-card hover:border-line-strong">
      <button
        type="button"
        className="block w-full cursor-pointer rounded-lg px-3 pt-2.5 pb-3 -outline-offset-2"
        onClick={() => showBoard({ board: boardId, task: undefined })}
      >
        <span className="flex items-center gap-2">
          <Workflow className="text-faint" />
          <span className="mr-auto truncate font-medium">{name}</span>
          {failed > 0 && <span className="shrink-0 text-xs font-medium text-danger">{failed} failed</span>}
          <span className="shrink-0 text-xs text-faint tabular-nums">
            {done.toLocaleString("en")} of {plural(tasks.length, "task")} done
          </span>
          <ChevronRight className="-mx-1 size-3.5 text-faint" />
        </span>
        <span className="mt-2.5 flex h-1 overflow-hidden rounded-full bg-active">
          {BAR.map((status) => (
            <span
              key={status}
              className={clsx("transition-[width] duration-300", statusLooks[status].fill)}
              style={{ width: `${(100 * withStatus(status).length) / tasks.length}%` }}
            />
          ))}
        </span>
      </button>
      {listed.length > 0 && (
        <ul className="border-t p-1 text-xs">
          {listed.slice(0, MAX_LINES).map((task) => (
            <li key={task.id}>
              <button
                type="button"
                className="flex h-6.5 w-full cursor-pointer items-center gap-2 rounded px-2.25 text-left -outline-offset-2 hover:bg-hover"
                onClick={() => showBoard({ board: boardId, task: task.id })}
              >
                <StatusMark boardId={boardId} taskId={task.id} />
                <span className="flex-1 truncate text-muted">{titleOf(task)}</span>
                <span className="max-w-1/3 truncate text-faint">{task.assignee}</span>
              </button>
            </li>
          ))}
          {listed.length > MAX_LINES && (
            <li className="py-1 pl-7.75 text-faint">and {listed.length - MAX_LINES} more</li>
          )}
        </ul>
      )}
    </div>
  );
}
