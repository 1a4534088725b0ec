import { type Node, Position, useViewportStore } from "@xyflow/react";
import { useMemo, useRef } from "react";
import { type Drawing, type Link, touches } from "./drawing.ts";
import { CARD, type Spot } from "./layout.ts";
import type { LinkEdge } from "./task-edge.tsx";

/** A board this small is always drawn whole, so that Tab reaches every task. */
const SMALL_BOARD = 60;
const MOST_CARDS = 140;
const MOST_EDGES = 240;
const CARD_ZOOM = 0.26;
/** The window is rounded outwards to this grid, so that most frames of a pan change nothing. */
const GRID = 130;

/** React Flow's elements, and what the backdrop draws in their place. */
type Scene = { nodes: Node[]; edges: LinkEdge[]; blocks: Spot[]; lines: Link[] };

const style = { pointerEvents: "all" } as const;
const handles: Node["handles"] = [
  { type: "target", position: Position.Top, x: CARD.width / 2, y: 0 },
  { type: "source", position: Position.Bottom, x: CARD.width / 2, y: CARD.height },
];

/** What is in view, in as much detail as its amount allows. An element that has not moved stays the same object. */
export function useScene(drawing: Drawing, ready: boolean): Scene {
  const small = drawing.spots.size <= SMALL_BOARD;
  const sight = useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    if (small) return "all";
    if (zoom < CARD_ZOOM) return "far";
    const corners = [-x, -y, width - x, height - y].map((edge) => edge / zoom / GRID);
    return corners.map((edge, at) => (at < 2 ? Math.floor(edge) : Math.ceil(edge)) * GRID).join();
  });
  const last = useRef<Scene>({ nodes: [], edges: [], blocks: [], lines: [] });
  return useMemo(() => {
    if (ready) last.current = sceneOf(drawing, sight, last.current);
    return last.current;
  }, [drawing, sight, ready]);
}

function sceneOf({ spots, links, bounds }: Drawing, sight: string, last: Scene): Scene {
  const [x = 0, y = 0, right, bottom = 0] = sight.split(",").map(Number);
  const box = right === undefined ? bounds : { x, y, width: right - x, height: bottom - y };
  const seen = [...spots.values()].filter((spot) => touches(box, spot));
  const crossing = links.filter(({ from, to }) => touches(box, from, to));
  if (sight === "far" || seen.length > MOST_CARDS) return { nodes: [], edges: [], blocks: seen, lines: crossing };

  const cards = new Set(seen);
  const between = crossing.filter(({ from, to }) => cards.has(from) && cards.has(to));
  const own = new Set(between.length > MOST_EDGES ? [] : between);
  const nodes = new Map(last.nodes.map((node) => [node.id, node]));
  const edges = new Map(last.edges.map((edge) => [edge.id, edge]));
  return {
    nodes: seen.map(({ id, x, y }) => {
      const node = nodes.get(id);
      if (node?.position.x === x && node.position.y === y) return node;
      return { id, type: "task", position: { x, y }, data: {}, ...CARD, measured: CARD, handles, style };
    }),
    edges: [...own].map((link) => {
      const edge = edges.get(link.id);
      if (edge?.data?.link.path === link.path) return edge;
      return { id: link.id, type: "link", source: link.from.id, target: link.to.id, data: { link } };
    }),
    blocks: [],
    lines: crossing.filter((link) => !own.has(link)),
  };
}
