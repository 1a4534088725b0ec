import { CircleAlert, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { SessionStatus } from "@/lib/journal/activity.ts";

export const statusWords = { working: "Working", waiting: "Needs you", idle: "Idle" };

/** A conversation's status in the space of an icon. */
export function StatusDot({ status }: { status: SessionStatus }): ReactNode {
  if (status === "idle") return <span className="m-1.25 size-1.5 shrink-0 rounded-full bg-line-strong" />;
  const Icon = status === "working" ? LoaderCircle : CircleAlert;
  const look = status === "working" ? "animate-spin text-info" : "text-warning";
  return <Icon role="img" aria-label={statusWords[status]} className={`m-px size-3.5 stroke-2 ${look}`} />;
}
