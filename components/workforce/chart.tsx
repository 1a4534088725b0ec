import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Panel,
  Position,
  ReactFlow,
  useReactFlow,
} from "@xyflow/react";
import { clsx } from "clsx";
import { Minus, Plus, Scan } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useState } from "react";
import { IconButton } from "@/components/ui/icon-button.tsx";
import type { WorkerCard } from "@/lib/team/types.ts";
import { type Box, type Group, layOut, type Placed } from "./chart-layout.ts";
import { GroupHeading, WorkerRow } from "./worker-row.tsx";

const MARGIN = 24;
const START = { x: MARGIN, y: MARGIN, zoom: 1 };
/** Beyond this many, lines between teams would bury the rest, and show only for the worker pointed at. */
const MAX_ACROSS = 12;

/** The worker pointed at or focused, and those at the other end of its lines. */
const Spotlight = createContext<{ lit?: Set<string>; point(id?: string): void }>({ point() {} });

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
      <WorkerRow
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

const nodeTypes = { team: GroupNode, worker: WorkerNode };
const edgeTypes = { link: LinkEdge };

function nodeOf(type: keyof typeof nodeTypes, data: Box & { id: string }): Node {
  const { id, x, y, width, height } = data;
  return {
    id,
    type,
    data,
    position: { x, y },
    width,
    height,
    measured: { width, height },
    zIndex: type === "team" ? -1 : 1,
  };
}

export function Chart({ workers }: { workers: WorkerCard[] }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const [pointed, point] = useState<string>();
  const chart = useMemo(() => layOut(workers, Math.max(280, width - 2 * MARGIN)), [workers, width]);
  const nodes = useMemo(
    () =>
      chart.groups.flatMap((group) => [
        nodeOf("team", group),
        ...chart.workers.filter((each) => each.group === group).map((each) => nodeOf("worker", each)),
      ]),
    [chart],
  );
  const crowded = chart.links.filter(({ kind }) => kind === "across").length > MAX_ACROSS;
  const own = chart.links.filter(({ from, to }) => from.id === pointed || to.id === pointed);
  const edges = chart.links.flatMap((link): Edge[] => {
    const { from, to, kind, path } = link;
    const lit = own.includes(link);
    if (kind === "across" && crowded && !lit) return [];
    const color = lit ? "var(--color-accent)" : "color-mix(in srgb, var(--color-faint) 60%, var(--color-sunken))";
    return [
      {
        ...{
          id: `${from.id} → ${to.id}`,
          source: from.id,
          target: to.id,
          type: "link",
          data: { path },
          zIndex: lit ? 2 : 0,
        },
        ariaLabel: `${from.worker.name} delegates to ${to.worker.name}`,
        style: { stroke: color, strokeWidth: lit ? 1.5 : 1.25, strokeDasharray: kind === "across" ? "4 3" : undefined },
        markerEnd: { type: MarkerType.ArrowClosed, color, width: 16, height: 16, markerUnits: "userSpaceOnUse" },
      },
    ];
  });
  const lit = new Set(own.flatMap(({ from, to }) => [from.id, to.id]));
  return (
    <div ref={frame} className="relative min-h-0 flex-1">
      <Spotlight value={{ lit, point }}>
        {width > 0 && (
          <ReactFlow
            {...{ nodes, edges, nodeTypes, edgeTypes }}
            aria-label="Delegation chart"
            className="bg-transparent!"
            defaultViewport={START}
            minZoom={0.15}
            maxZoom={1.5}
            panOnScroll
            zIndexMode="manual"
            zoomOnDoubleClick={false}
            nodesDraggable={false}
            nodesConnectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
            panActivationKeyCode={null}
            proOptions={{ hideAttribution: true }}
          >
            <Zoom
              note={crowded ? "Point at a worker to see its lines to other teams" : "An arrow points to a delegate"}
            />
          </ReactFlow>
        )}
      </Spotlight>
    </div>
  );
}

function Zoom({ note }: { note: string }): ReactNode {
  const flow = useReactFlow();
  return (
    <Panel position="bottom-right" className="flex items-center rounded-lg border bg-raised p-0.5 shadow-card">
      <span className="mr-1 border-r px-2.5 text-xs text-faint max-sm:hidden">{note}</span>
      <IconButton label="Zoom out" onClick={() => flow.zoomOut()}>
        <Minus />
      </IconButton>
      <IconButton label="Zoom in" onClick={() => flow.zoomIn()}>
        <Plus />
      </IconButton>
      <IconButton label="Show everyone" onClick={() => flow.fitView({ maxZoom: 1 })}>
        <Scan />
      </IconButton>
    </Panel>
  );
}
