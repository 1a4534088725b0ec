import { clsx } from "clsx";
import { History, X } from "lucide-react";
import type { ReactNode } from "react";
import { useBoard } from "@/components/live/conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { Select } from "@/components/ui/select.tsx";
import { statusLooks, TaskStatusIcon } from "@/components/ui/task-status.tsx";
import type { TaskStatus } from "@/lib/board/status.ts";
import { currentTasks } from "./boards.ts";
import { type Filter, NO_FILTER } from "./marks.ts";
import { assigneeOf } from "./task-facts.ts";

const ORDER: TaskStatus[] = ["completed", "errored", "cancelled", "in_progress", "parked", "blocked", "pending"];
/** No assignee's name has a line break. */
const EVERYONE = "\n";

type FilterBarProps = {
  boardId: string;
  filter: Filter;
  onFilter: (filter: Filter) => void;
  superseded: boolean;
  onSuperseded: (shown: boolean) => void;
};

/** The count of each status, which is also its filter, over a bar of the board's progress. */
export function FilterBar({ boardId, filter, onFilter, superseded, onSuperseded }: FilterBarProps): ReactNode {
  const { board } = useBoard(boardId);
  if (!board) return null;
  const tasks = currentTasks(board);
  const counts = { ...board.counts };
  for (const task of board.tasks.values()) if (task.rerunAs) counts[task.status]--;
  const folded = board.tasks.size - tasks.length;
  const { statuses } = filter;
  const toggle = (status: TaskStatus): TaskStatus[] =>
    statuses.includes(status) ? statuses.filter((other) => other !== status) : [...statuses, status];
  const assignees = [...new Set(tasks.map(({ assignee }) => assignee))].map((assignee) => ({
    value: assignee ?? "",
    label: assigneeOf(board, { assignee }),
  }));
  return (
    <div className="shrink-0">
      <fieldset
        aria-label="Filter"
        className="flex h-9 min-w-0 items-center gap-0.5 overflow-x-auto px-2 [scrollbar-width:none]"
      >
        {ORDER.filter((status) => counts[status] > 0 || statuses.includes(status)).map((status) => (
          <Button
            key={status}
            variant="ghost"
            size="sm"
            className="px-2! tabular-nums"
            aria-pressed={statuses.includes(status)}
            onClick={() => onFilter({ ...filter, statuses: toggle(status) })}
          >
            <TaskStatusIcon status={status} />
            {counts[status].toLocaleString("en")} {statusLooks[status].word.toLowerCase()}
          </Button>
        ))}
        <span className="flex-1" />
        {(statuses.length > 0 || filter.assignee !== undefined) && (
          <Button variant="ghost" size="sm" onClick={() => onFilter(NO_FILTER)}>
            <X /> Clear
          </Button>
        )}
        {folded > 0 && (
          <Button variant="ghost" size="sm" aria-pressed={superseded} onClick={() => onSuperseded(!superseded)}>
            <History /> {folded} superseded
          </Button>
        )}
        <Select
          quiet
          aria-label="Filter by assignee"
          className="max-w-40 shrink-0"
          value={filter.assignee ?? EVERYONE}
          onChange={(assignee) => onFilter({ ...filter, assignee: assignee === EVERYONE ? undefined : assignee })}
          options={[{ value: EVERYONE, label: "Everyone" }, ...assignees]}
        />
      </fieldset>
      <div className="flex h-0.5 bg-line">
        {ORDER.slice(0, -1).map((status) => (
          <span
            key={status}
            className={clsx(statusLooks[status].fill, "opacity-80")}
            style={{ width: `${(100 * counts[status]) / (tasks.length || 1)}%` }}
          />
        ))}
      </div>
    </div>
  );
}
