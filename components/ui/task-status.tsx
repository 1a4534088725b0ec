import { clsx } from "clsx";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CircleX,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { TaskStatus } from "@/lib/board/status.ts";

/** `waiting` is a task in progress that an approval, a pause or a provider holds up. */
export type ShownStatus = TaskStatus | "waiting";

/** `text` and `fill` are classes. The same colours are the CSS variables `--color-status-*`. */
export const statusLooks: Record<ShownStatus, { word: string; Icon: LucideIcon; text: string; fill: string }> = {
  pending: { word: "Pending", Icon: CircleDashed, text: "text-status-pending", fill: "bg-status-pending" },
  in_progress: { word: "Running", Icon: LoaderCircle, text: "text-status-in-progress", fill: "bg-status-in-progress" },
  waiting: { word: "Waiting", Icon: Hourglass, text: "text-status-parked", fill: "bg-status-parked" },
  parked: { word: "Parked", Icon: CirclePause, text: "text-status-parked", fill: "bg-status-parked" },
  completed: { word: "Done", Icon: CircleCheck, text: "text-status-completed", fill: "bg-status-completed" },
  errored: { word: "Failed", Icon: CircleX, text: "text-status-errored", fill: "bg-status-errored" },
  cancelled: { word: "Cancelled", Icon: CircleMinus, text: "text-status-cancelled", fill: "bg-status-cancelled" },
  blocked: { word: "Blocked", Icon: Ban, text: "text-status-blocked", fill: "bg-status-blocked" },
};

type StatusProps = { status: ShownStatus; className?: string };

export function TaskStatusIcon({ status, className }: StatusProps): ReactNode {
  const { Icon, text } = statusLooks[status];
  return <Icon className={clsx("size-3.5 stroke-2", text, status === "in_progress" && "animate-spin", className)} />;
}

export function TaskStatusLabel({ status, className }: StatusProps): ReactNode {
  const { word, text } = statusLooks[status];
  return (
    <span className={clsx("inline-flex shrink-0 items-center gap-1.5 text-xs font-medium", text, className)}>
      <TaskStatusIcon status={status} />
      {word}
    </span>
  );
}
