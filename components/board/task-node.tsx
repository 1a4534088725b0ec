import { Handle, type NodeProps, Position, useViewportStore } from "@xyflow/react";
import { clsx } from "clsx";
import { memo, type ReactNode } from "react";
import { type ShownStatus, statusLooks, TaskStatusIcon, TaskStatusLabel } from "@/components/ui/task-status.tsx";
import { firstWords, titleOf } from "@/lib/board/board.ts";
import { type Filter, passes, useMarks } from "./marks.ts";
import { showTask } from "./pick.ts";
import { failureOf, type TaskFacts, useTaskFacts } from "./task-facts.ts";
import { Assignee, CriticalMark, Elapsed, PiecesButton, RunBadge, spendOf } from "./task-parts.tsx";

/** Below this zoom a card's small print cannot be read, so it shows less, larger. */
export const DETAIL_ZOOM = 0.58;

const frames: Record<ShownStatus, string> = {
  pending: "border-line-strong bg-surface",
  in_progress: "border-info bg-raised ring-3 ring-info/15",
  waiting: "border-warning/70 bg-raised",
  parked: "border-warning/70 bg-raised",
  completed: "border-line-strong bg-raised",
  errored: "border-danger/70 bg-danger-soft",
  cancelled: "border-dashed border-line-strong bg-sunken",
  blocked: "border-status-blocked/70 bg-raised",
};

/** From afar, the colour of a whole card is what can be seen. */
const tints: Partial<Record<ShownStatus, string>> = {
  in_progress: "border-2 bg-info-soft!",
  waiting: "bg-warning-soft!",
  parked: "bg-warning-soft!",
  completed: "border-success/35! bg-success-soft!",
};

export const TaskNode = memo(function TaskNode({ id }: NodeProps): ReactNode {
  const { boardId, selected, critical, filter, reviewing } = useMarks();
  const brief = useViewportStore(({ transform }) => transform[2] < DETAIL_ZOOM);
  const handle = reviewing ? "size-3.5! border-2! border-accent! bg-raised! hover:bg-accent!" : "invisible";
  return (
    <>
      <Card {...{ boardId, id, filter, brief }} selected={selected === id} critical={critical.has(id)} />
      <Handle type="target" position={Position.Top} isConnectable={reviewing} className={handle} />
      <Handle type="source" position={Position.Bottom} isConnectable={reviewing} className={handle} />
    </>
  );
});

type CardProps = { boardId: string; id: string; filter: Filter; brief: boolean; selected: boolean; critical: boolean };

const Card = memo(function Card({ boardId, id, filter, brief, selected, critical }: CardProps): ReactNode {
  const facts = useTaskFacts(boardId, id);
  if (!facts) return null;
  const { task, status, pieces } = facts;
  const shown = passes(filter, task);
  return (
    <div inert={!shown} className={clsx("size-full", !shown && "opacity-25")}>
      <button
        type="button"
        data-task={id}
        aria-current={selected}
        title={[titleOf(task), facts.why].filter(Boolean).join("\n")}
        onClick={() => showTask(boardId, id)}
        className={clsx(
          "flex size-full cursor-pointer flex-col overflow-hidden rounded-[10px] border px-3 py-2 text-left contain-strict",
          "shadow-card outline-offset-2 hover:shadow-float",
          frames[task.rerunAs ? "cancelled" : status],
          brief && !task.rerunAs && tints[status],
          selected && (brief ? "outline-4 outline-accent" : "outline-2 outline-accent"),
        )}
      >
        {brief ? <Brief {...facts} /> : <Whole {...facts} critical={critical} />}
      </button>
      {pieces && <PiecesButton boardId={pieces.id} className="absolute right-0 -bottom-4" />}
    </div>
  );
});

function Whole({ board, task, status, why, usage, critical }: TaskFacts & { critical: boolean }): ReactNode {
  const goal = task.title && task.title !== firstWords(task.goal, 80) && firstWords(task.goal, 80);
  // Under review every task waits for the same thing, and its goal is what there is to judge.
  const note = goal && board.held.has(task) ? undefined : (why ?? failureOf(task));
  return (
    <>
      <span className="flex h-5 w-full shrink-0 items-center gap-1.5 text-2xs text-faint">
        <TaskStatusLabel status={status} className="gap-1! text-2xs!" />
        <span className="shrink-0 tabular-nums">
          <Elapsed of={task} />
        </span>
        <RunBadge board={board} task={task} />
        <span className="ml-auto truncate font-mono">{task.id}</span>
        {critical && <CriticalMark />}
      </span>
      <span className={"mt-0.5 line-clamp-2 w-full shrink-0 text-sm/4.5 font-medium wrap-anywhere"}>
        {titleOf(task)}
      </span>
      {note && <span className={clsx("w-full shrink-0 truncate text-2xs", statusLooks[status].text)}>{note}</span>}
      {!note && goal && <span className="w-full shrink-0 truncate text-2xs text-faint">{goal}</span>}
      <span className="mt-auto flex w-full items-center justify-between gap-2 text-2xs">
        <Assignee board={board} task={task} />
        <span className="shrink-0 text-faint tabular-nums">{spendOf(usage)}</span>
      </span>
    </>
  );
}

function Brief({ task, status }: TaskFacts): ReactNode {
  const { word, text } = statusLooks[status];
  return (
    <>
      <span className="line-clamp-2 w-full text-[1.375rem]/7 font-medium tracking-tight wrap-anywhere">
        {titleOf(task)}
      </span>
      <span className={clsx("mt-auto flex items-center gap-1.5 text-xl/6 font-medium", text)}>
        <TaskStatusIcon status={status} className="size-5!" />
        {task.rerunAs ? "Superseded" : word}
      </span>
    </>
  );
}
