import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  useReactFlow,
} from "@xyflow/react";
import { clsx } from "clsx";
import { createContext, type FocusEvent, memo, type ReactNode, use } from "react";
import type { Box, Group, Placed } from "./chart-layout.ts";
import { GroupHeading, WorkerRow } from "./worker-row.tsx";

export const MARGIN = 24;
export const START = { x: MARGIN, y: MARGIN, zoom: 1 };

/** Pointing at one card must not draw the other hundred again. */
const StillRow = memo(WorkerRow);

/** The worker pointed at or focused, and those at the other end of its lines. */
export const Spotlight = createContext<{ lit?: Set<string>; point(id?: string): void }>({ point() {} });

/** Pans to a box that the keyboard has reached. The page's own scrolling cannot: React Flow undoes it. */
function useReveal({ x, y, width, height }: Box): (event: FocusEvent) => void {
  const flow = useReactFlow();
  return ({ target }) => {
    const frame = target.matches(":focus-visible") && target.closest(".react-flow");
    if (!frame) return;
    const view = flow.getViewport();
    const fits = (start: number, size: number, shift: number, room: number): boolean =>
      start * view.zoom + shift >= 0 && (start + size) * view.zoom + shift <= room;
    if (fits(x, width, view.x, frame.clientWidth) && fits(y, height, view.y, frame.clientHeight)) return;
    flow.setViewport({ ...START, y: Math.min(MARGIN, frame.clientHeight / 2 - y) });
  };
}

function GroupNode({ data }: NodeProps<Node<Group>>): ReactNode {
  const reveal = useReveal({ ...data, height: 2 * MARGIN });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only follows the focus of its link.
    <div onFocus={reveal} className="pointer-events-auto size-full cursor-grab rounded-xl border bg-sunken pr-2 pl-3.5">
      <GroupHeading {...data} />
    </div>
  );
}

function WorkerNode({ data }: NodeProps<Node<Placed>>): ReactNode {
  const { id, worker } = data;
  const { lit, point } = use(Spotlight);
  const reveal = useReveal(data);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only follows the pointer, and the focus of its link.
    <div
      onMouseEnter={() => point(id)}
      onMouseLeave={() => point()}
      onFocus={(event) => {
        reveal(event);
        point(id);
      }}
      onBlur={() => point()}
      className="nopan pointer-events-auto size-full"
    >
      <Handle type="target" position={Position.Left} className="invisible" />
      <StillRow
        worker={worker}
        className={clsx(
          "size-full rounded-lg border bg-raised shadow-card transition-colors hover:border-line-strong",
          lit?.has(id) && "border-accent!",
        )}
      />
      <Handle type="source" position={Position.Right} className="invisible" />
    </div>
  );
}

function LinkEdge({ data, markerEnd, style }: EdgeProps<Edge<{ path: string }>>): ReactNode {
  return <BaseEdge path={data?.path ?? ""} markerEnd={markerEnd} style={style} interactionWidth={0} />;
}

export const nodeTypes = { team: GroupNode, worker: WorkerNode };
export const edgeTypes = { link: LinkEdge };
