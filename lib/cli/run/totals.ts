import type { TaskStatus } from "../../board/status.ts";
import { formatCost } from "../../journal/format-cost.ts";
import type { ConversationState } from "../../journal/state.ts";
import { noUsage, tokensOf } from "../../journal/usage.ts";
import { counted } from "../printable.ts";
import type { Row } from "./task-tree.ts";

const tokens = new Intl.NumberFormat("en", { notation: "compact" });

export function elapsed(from: number, to: number = Date.now()): string {
  const seconds = Math.max(0, Math.round((to - from) / 1000));
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}

/** `3 of 5 tasks done, 1 failed · 12K tokens · $0.04 · 31s`, for the last run. */
export function totalsOf(state: ConversationState, rows: Row[]): string {
  const { usage = noUsage(), startedAt = Date.now(), endedAt } = state.runs.at(-1) ?? {};
  const count = (status: TaskStatus): number => rows.filter(({ task }) => task.status === status).length;
  const failed = count("errored") > 0 ? `, ${count("errored")} failed` : "";
  const tasks = rows.length > 0 ? [`${count("completed")} of ${counted(rows.length, "task")} done${failed}`] : [];
  return [...tasks, `${tokens.format(tokensOf(usage))} tokens`, formatCost(usage), elapsed(startedAt, endedAt)].join(
    " · ",
  );
}
