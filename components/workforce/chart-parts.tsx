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
import { createContext, memo, type ReactNode, use } from "react";
import type { Group, Placed } from "./chart-layout.ts";
import { GroupHeading, WorkerRow } from "./worker-row.tsx";

export const MARGIN = 24;
export const START = { x: MARGIN, y: MARGIN, zoom: 1 };

/** Pointing at one card must not draw the other hundred again. */
const StillRow = memo(WorkerRow);

/** The worker pointed at or focused, and those at the other end of its lines. */
export const Spotlight = createContext<{ lit?: Set<string>; point(id?: string): void }>({ point() {} });

function GroupNode({ data }: NodeProps<Node<Group>>): ReactNode {
  return (
    <div className="pointer-events-auto size-full cursor-grab rounded-xl border bg-sunken pr-2 pl-3.5">
      <GroupHeading {...data} />
    </div>
  );
}

function WorkerNode({ data: { id, worker, y } }: NodeProps<Node<Placed>>): ReactNode {
  const { lit, point } = use(Spotlight);
  const flow = useReactFlow();
  function reveal(card: HTMLElement): void {
    const [inner, outer] = [card.getBoundingClientRect(), card.closest(".react-flow")?.getBoundingClientRect()];
    if (
      outer &&
      (inner.top < outer.top || inner.bottom > outer.bottom || inner.left < outer.left || inner.right > outer.right)
    ) {
      flow.setViewport({ ...START, y: Math.min(MARGIN, outer.height / 2 - y) });
    }
    point(id);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only follows the pointer, and the focus of its link.
    <div
      onMouseEnter={() => point(id)}
      onMouseLeave={() => point()}
      onFocus={(event) => event.target.matches(":focus-visible") && reveal(event.currentTarget)}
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
