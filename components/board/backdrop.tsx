import { useViewport } from "@xyflow/react";
import { memo, type ReactNode, useMemo } from "react";
import { useBoard } from "@/components/live/conversation.ts";
import type { Link } from "./drawing.ts";
import { CARD, type Spot } from "./layout.ts";
import { passes, useMarks } from "./marks.ts";

/**
 * What is too much to give an element each is drawn as a few paths. Each layer is composited by itself, so a change of
 * status does not paint the edges again.
 */
function Layer({ children }: { children: ReactNode }): ReactNode {
  const { x, y, zoom } = useViewport();
  return (
    <svg aria-hidden className="pointer-events-none absolute inset-0 size-full will-change-transform">
      <g transform={`translate(${x} ${y}) scale(${zoom})`} className="*:[vector-effect:non-scaling-stroke]">
        {children}
      </g>
    </svg>
  );
}

function pathOf(links: readonly Link[]): string {
  return links.map(({ path }) => path).join("");
}

export const Lines = memo(function Lines({ links }: { links: readonly Link[] }): ReactNode {
  const { critical, selected } = useMarks();
  const all = useMemo(() => pathOf(links), [links]);
  const onPath = links.filter(({ from, to }) => critical.get(from.id) === to.id);
  const near = links.filter(({ from, to }) => from.id === selected || to.id === selected);
  return (
    <>
      <Layer>
        <path d={all} className="fill-none stroke-line-strong" />
      </Layer>
      <Layer>
        <path d={pathOf(near)} className="fill-none stroke-muted" />
        <path d={pathOf(onPath)} className="fill-none stroke-accent" strokeWidth={2} />
      </Layer>
    </>
  );
});

const ROUND = 16;
const [FLAT, TALL] = [CARD.width - 2 * ROUND, CARD.height - 2 * ROUND];
const BLOCK = `h${FLAT}q16 0 16 16v${TALL}q0 16 -16 16h-${FLAT}q-16 0 -16 -16v-${TALL}q0 -16 16 -16z`;

const fills = {
  filtered: "fill-line/60",
  pending: "fill-[color-mix(in_oklab,var(--color-line-strong)_65%,var(--color-canvas))]",
  cancelled: "fill-faint/60",
  completed: "fill-[color-mix(in_oklab,var(--color-success)_55%,var(--color-canvas))]",
  in_progress: "fill-status-in-progress",
  parked: "fill-status-parked",
  errored: "fill-status-errored",
  blocked: "fill-status-blocked",
};

function blockAt({ x, y }: Spot): string {
  return `M${x + ROUND} ${y}${BLOCK}`;
}

/** Tasks as blocks in the colours of their statuses. */
export const Blocks = memo(function Blocks({ spots }: { spots: readonly Spot[] }): ReactNode {
  const { boardId, filter, selected, critical } = useMarks();
  const { board } = useBoard(boardId);
  const paths = new Map<string, string>();
  for (const spot of spots) {
    const task = board?.tasks.get(spot.id);
    const look = task && !task.rerunAs && passes(filter, task) ? task.status : "filtered";
    paths.set(look, (paths.get(look) ?? "") + blockAt(spot));
  }
  const chosen = spots.find(({ id }) => id === selected);
  return (
    <Layer>
      {Object.entries(fills).map(([look, fill]) => (
        <path key={look} data-blocks={look} d={paths.get(look)} className={fill} />
      ))}
      <path
        d={spots
          .filter(({ id }) => critical.has(id))
          .map(blockAt)
          .join("")}
        className="fill-none stroke-accent"
        strokeWidth={1.5}
      />
      {chosen && <path d={blockAt(chosen)} className="fill-none stroke-ink" strokeWidth={2.5} />}
    </Layer>
  );
});
