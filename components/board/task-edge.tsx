import { type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { clsx } from "clsx";
import { X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useTask } from "@/components/live/conversation.ts";
import type { Link } from "./drawing.ts";
import { CARD } from "./layout.ts";
import { useMarks } from "./marks.ts";
import { isUnstarted, removeDependency } from "./rewire.ts";

export type LinkEdge = Edge<{ link: Link }>;

/** On a larger board the edges run together, so only those of the selected task offer to be removed. */
const SPARSE_BOARD = 12;

export const TaskEdge = memo(function TaskEdge({ source, target, data }: EdgeProps<LinkEdge>): ReactNode {
  const { boardId, selected, critical, reviewing } = useMarks();
  const { board, task } = useTask(boardId, target);
  if (!data || !board || !task) return null;
  const { kind, path, x, y, to } = data.link;
  const running = kind === "dependency" && task.status === "in_progress";
  const onPath = critical.get(source) === target;
  const near = selected === source || selected === target;
  const plain = near ? "stroke-ink" : "stroke-[color-mix(in_oklab,var(--color-faint)_50%,var(--color-canvas))]";
  const colour = kind === "retry" ? "stroke-warning" : running ? "stroke-info" : onPath ? "stroke-accent" : plain;
  const place = { transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` };
  return (
    <g
      data-raised={onPath || near || running || undefined}
      className={clsx("fill-none", colour)}
      strokeWidth={onPath ? 2.25 : 1.5}
      strokeLinejoin="round"
    >
      <path
        d={path}
        strokeDasharray={running || kind !== "dependency" ? 5 : undefined}
        className={clsx(running && "motion-safe:animate-[dashdraw_0.6s_linear_infinite]")}
      />
      {kind !== "rerun" && <path d={`M${to.x + CARD.width / 2 - 4} ${to.y - 6}l4 5l4 -5`} />}
      {kind === "retry" && (
        <EdgeLabelRenderer>
          <span style={place} className="absolute rounded bg-warning-soft px-1.5 text-2xs font-medium text-warning">
            retry
          </span>
        </EdgeLabelRenderer>
      )}
      {reviewing && kind === "dependency" && isUnstarted(task) && (near || board.tasks.size <= SPARSE_BOARD) && (
        <EdgeLabelRenderer>
          <button
            type="button"
            aria-label={`Remove the edge from ${source} to ${target}`}
            style={place}
            onClick={() => removeDependency(board, task, source)}
            className="nopan pointer-events-auto absolute grid size-5 cursor-pointer place-items-center rounded-full border border-line-strong bg-raised text-faint hover:border-danger hover:text-danger"
          >
            <X className="size-3" />
          </button>
        </EdgeLabelRenderer>
      )}
    </g>
  );
});
