import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { CornerDownRight, ListFilter } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useBoard } from "@/components/live/conversation.ts";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { type Task, titleOf } from "@/lib/board/board.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import { passes, useMarks } from "./marks.ts";
import { showTask } from "./pick.ts";
import { CriticalMark, RunBadge } from "./task-parts.tsx";

type TaskRowsProps = {
  label: string;
  tasks: Task[];
  rowHeight: number;
  header: ReactNode;
  /** The cells of a row. */
  children: (task: Task) => ReactNode;
};

const HEADER_HEIGHT = 28;

/** A row for each task that passes the filter. Only those in view exist. */
export function TaskRows({ label, tasks, rowHeight, header, children }: TaskRowsProps): ReactNode {
  const { boardId, filter, selected } = useMarks();
  useBoard(boardId);
  const shown = tasks.filter((task) => passes(filter, task));
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 6,
  });
  const height = rows.scrollRect?.height;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of the list must not scroll it.
  useEffect(() => {
    const at = shown.findIndex(({ id }) => id === selected);
    if (at >= 0) rows.scrollToIndex(at);
  }, [selected, height]);

  return (
    <div ref={scroller} className="@container absolute inset-0 overflow-x-hidden overflow-y-auto">
      <div
        aria-hidden
        className="sticky top-0 z-10 flex h-7 items-center gap-3 border-b bg-surface px-3 text-2xs text-faint"
      >
        {header}
      </div>
      {shown.length === 0 && (
        <EmptyState icon={<ListFilter />} title="No task matches">
          Change or clear the filter above.
        </EmptyState>
      )}
      <ul aria-label={label} className="relative -mt-7" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const task = shown[index];
          if (!task) return null;
          return (
            <li
              key={task.id}
              aria-posinset={index + 1}
              aria-setsize={shown.length}
              className="absolute inset-x-0"
              style={{ top: start, height: rowHeight }}
            >
              <button
                type="button"
                data-task={task.id}
                aria-current={task.id === selected}
                onClick={() => showTask(boardId, task.id)}
                className={clsx(
                  "flex size-full cursor-pointer items-center gap-3 px-3 text-left text-xs -outline-offset-2",
                  task.id === selected ? "bg-accent-soft shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-sunken",
                )}
              >
                {children(task)}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function RowTitle({ board, task }: PlacedTask): ReactNode {
  const { critical } = useMarks();
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      {task.rerunOf && <CornerDownRight className="size-3 text-faint" />}
      <span className={clsx("truncate text-sm", task.rerunAs && "text-faint")}>{titleOf(task)}</span>
      <RunBadge board={board} task={task} />
      {critical.has(task.id) && <CriticalMark />}
    </span>
  );
}
