import { clsx } from "clsx";
import { ChevronRight, RotateCcw, Route, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useBoard } from "@/components/live/conversation.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { formatCost, formatDuration, formatTokens } from "@/components/ui/format.ts";
import { statusLooks, TaskStatusIcon } from "@/components/ui/task-status.tsx";
import type { Task } from "@/lib/board/board.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import type { Usage } from "@/lib/journal/usage.ts";
import { currentTasks, earlierRuns } from "./boards.ts";
import { useNow } from "./clock.ts";
import { showTask } from "./pick.ts";
import { assigneeOf, isTool, useTaskFacts } from "./task-facts.ts";

/** An icon for a line that has no room for the word. */
export function StatusMark({ boardId, taskId }: { boardId: string; taskId: string }): ReactNode {
  const status = useTaskFacts(boardId, taskId)?.status;
  return (
    status && (
      <>
        <TaskStatusIcon status={status} />
        <span className="sr-only">{statusLooks[status].word}:</span>
      </>
    )
  );
}

export function Elapsed({ of: { startedAt, endedAt } }: { of: Pick<Task, "startedAt" | "endedAt"> }): ReactNode {
  const now = useNow(startedAt !== undefined && endedAt === undefined);
  return startedAt === undefined ? null : formatDuration((endedAt ?? now) - startedAt);
}

export function spendOf(usage: Usage): string | undefined {
  return usage.calls > 0 ? `${formatTokens(usage)} tok · ${formatCost(usage)}` : undefined;
}

export function Assignee({ board, task, className }: PlacedTask & { className?: string }): ReactNode {
  const name = assigneeOf(board, task);
  return (
    <span className={clsx("flex min-w-0 items-center gap-1.5 text-muted", className)}>
      {isTool(board, task.assignee) ? (
        <Wrench className="size-4 p-0.5 text-faint" />
      ) : (
        <Avatar name={name} className="size-4 text-[0.5625rem]!" />
      )}
      <span className="truncate">{name}</span>
    </span>
  );
}

/** Says that a task is a re-run, was superseded or retried, or is past its first attempt. */
export function RunBadge({ board, task }: PlacedTask): ReactNode {
  if (task.rerunAs) return <Badge>Superseded</Badge>;
  if (task.retriedBy) return <Badge>Retried</Badge>;
  if (task.attempts.length > 1) return <Badge tone="warning">Attempt {task.attempts.length}</Badge>;
  if (!task.rerunOf) return null;
  return (
    <Badge tone="accent">
      <RotateCcw /> Run {earlierRuns(board, task).length + 1}
    </Badge>
  );
}

export function CriticalMark(): ReactNode {
  return <Route role="img" aria-hidden={false} aria-label="On the critical path" className="size-3 text-accent" />;
}

/** How far the pieces of a split task are. It opens their board. */
export function PiecesButton({ boardId, className }: { boardId: string; className?: string }): ReactNode {
  const { board } = useBoard(boardId);
  const pieces = board ? currentTasks(board).filter((piece) => !piece.retriedBy) : [];
  const done = pieces.filter(({ status }) => status === "completed").length;
  return (
    <button
      type="button"
      aria-label={`${done}/${pieces.length} pieces done: open their board`}
      onClick={() => showTask(boardId, undefined)}
      className={clsx(
        "flex h-6 shrink-0 cursor-pointer items-center gap-1.5 rounded-full border border-line-strong bg-raised px-2",
        "text-2xs font-medium text-muted tabular-nums shadow-card hover:border-accent hover:text-accent",
        className,
      )}
    >
      <span className="h-1 w-5 overflow-hidden rounded-full bg-active">
        <span className="block h-full bg-success" style={{ width: `${(100 * done) / (pieces.length || 1)}%` }} />
      </span>
      {done}/{pieces.length} pieces
      <ChevronRight className="-mx-1 size-3" />
    </button>
  );
}
