import { memo, type ReactNode } from "react";
import { formatCost, formatTokens, plural } from "@/components/ui/format.ts";
import { TaskStatusLabel } from "@/components/ui/task-status.tsx";
import type { Task } from "@/lib/board/board.ts";
import { currentTasks } from "./boards.ts";
import { useMarks } from "./marks.ts";
import { failureOf, useTaskFacts } from "./task-facts.ts";
import { Assignee, Elapsed } from "./task-parts.tsx";
import { RowTitle, TaskRows } from "./task-rows.tsx";

const FIGURE = "shrink-0 text-right text-faint tabular-nums";
const columns = {
  Status: "w-19 shrink-0",
  Task: "min-w-0 flex-1",
  Assignee: "w-28 shrink-0 @max-lg:hidden",
  Time: `${FIGURE} w-12`,
  Tokens: `${FIGURE} w-11 @max-xl:hidden`,
  Cost: `${FIGURE} w-20 @max-2xl:hidden`,
};
const header = Object.entries(columns).map(([name, className]) => (
  <span key={name} className={className}>
    {name}
  </span>
));

export const ListView = memo(function ListView({ tasks }: { tasks: Task[] }): ReactNode {
  return (
    <TaskRows label="Task list" tasks={tasks} rowHeight={46} header={header}>
      {({ id }) => <Cells id={id} />}
    </TaskRows>
  );
});

const Cells = memo(function Cells({ id }: { id: string }): ReactNode {
  const facts = useTaskFacts(useMarks().boardId, id);
  if (!facts) return null;
  const { board, task, status, why, usage, pieces } = facts;
  const note = [pieces && plural(currentTasks(pieces).length, "piece"), why ?? failureOf(task)];
  return (
    <>
      <TaskStatusLabel status={status} className={columns.Status} />
      <span className={columns.Task}>
        <RowTitle board={board} task={task} />
        <span className="block truncate text-2xs text-faint">
          <span className="font-mono">{id}</span>
          {note.map((part) => part && ` · ${part}`)}
        </span>
      </span>
      <Assignee board={board} task={task} className={columns.Assignee} />
      <span className={columns.Time}>
        <Elapsed of={task} />
      </span>
      <span className={columns.Tokens}>{usage.calls > 0 && formatTokens(usage)}</span>
      <span className={columns.Cost}>{usage.calls > 0 && formatCost(usage)}</span>
    </>
  );
});
