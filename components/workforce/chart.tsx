import { Background, type Edge, MarkerType, type Node, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { Minus, Plus, Scan } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { IconButton } from "@/components/ui/icon-button.tsx";
import type { WorkerCard } from "@/lib/team/types.ts";
import { type Box, type Link, layOut } from "./chart-layout.ts";
import { edgeTypes, MARGIN, nodeTypes, Spotlight, START } from "./chart-parts.tsx";

/** Beyond this many, lines between teams would bury the rest, and show only for the worker pointed at. */
const MAX_ACROSS = 12;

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

function edgeOf({ from, to, kind, path }: Link, lit: boolean): Edge {
  const color = lit ? "var(--color-accent)" : "color-mix(in srgb, var(--color-faint) 60%, var(--color-sunken))";
  return {
    id: `${from.id} → ${to.id}`,
    source: from.id,
    target: to.id,
    type: "link",
    data: { path },
    zIndex: lit ? 2 : 0,
    ariaLabel: `${from.worker.name} delegates to ${to.worker.name}`,
    style: { stroke: color, strokeWidth: lit ? 1.5 : 1.25, strokeDasharray: kind === "across" ? "4 3" : undefined },
    markerEnd: { type: MarkerType.ArrowClosed, color, width: 16, height: 16, markerUnits: "userSpaceOnUse" },
  };
}

export function Chart({ workers }: { workers: WorkerCard[] }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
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
  const bottom = Math.max(height - MARGIN, ...chart.groups.map((group) => group.y + group.height + 3 * MARGIN));
  const crowded = chart.links.filter(({ kind }) => kind === "across").length > MAX_ACROSS;
  const own = chart.links.filter(({ from, to }) => from.id === pointed || to.id === pointed);
  const quiet = useMemo(() => new Map(chart.links.map((link) => [link, edgeOf(link, false)])), [chart]);
  const edges = [...quiet].flatMap(([link, edge]) =>
    own.includes(link) ? edgeOf(link, true) : crowded && link.kind === "across" ? [] : edge,
  );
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
            translateExtent={[
              [-MARGIN, -MARGIN],
              [width - MARGIN, bottom],
            ]}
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
            <Background gap={20} color="var(--color-line-strong)" bgColor="transparent" />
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
