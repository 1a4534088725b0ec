import { type Board, latestCopy, type Task, taskAt } from "@/lib/board/board.ts";
import { type Box, CARD, type Layout, layOut, type Spot } from "./layout.ts";
import { type Route, route } from "./route.ts";

export type Link = Route & { id: string; kind: "dependency" | "retry" | "rerun"; from: Spot; to: Spot };
export type Drawing = Layout & { links: Link[] };

function linkId(from: string, to: string): string {
  return JSON.stringify([from, to]);
}

/** Places `tasks`, which hold the newest run of every task and any of the runs before it. */
export function draw(board: Board, tasks: readonly Task[], fewestColumns: number): Drawing {
  const current = (id: string): string => latestCopy(board, taskAt(board, id)).id;
  const items = new Map(
    tasks
      .filter((task) => !task.rerunAs)
      .map(({ id, deps }) => [id, { id, parents: [...new Set(deps.map(current))], earlier: [] as string[] }]),
  );
  const retries = new Set<string>();
  for (const task of tasks) {
    if (task.rerunAs) items.get(current(task.id))?.earlier.push(task.id);
    for (const retry of task.rerunAs ? [] : (task.retriedBy ?? []).map(current)) {
      items.get(retry)?.parents.push(task.id);
      retries.add(linkId(task.id, retry));
    }
  }
  const layout = layOut([...items.values()], fewestColumns);
  const links: Link[] = [];
  function link(fromId: string, toId: string, kind: Link["kind"]): void {
    const [from, to, id] = [layout.spots.get(fromId), layout.spots.get(toId), linkId(fromId, toId)];
    if (from && to) links.push({ id, kind: retries.has(id) ? "retry" : kind, from, to, ...route(layout, from, to) });
  }
  for (const { id, parents, earlier } of items.values()) {
    for (const parent of parents) link(parent, id, "dependency");
    for (const [at, run] of earlier.entries()) link(run, earlier[at + 1] ?? id, "rerun");
  }
  return { ...layout, links };
}

/** Whether the box touches the rectangle that spans two cards, or the one card. */
export function touches(box: Box, a: Spot, b: Spot = a): boolean {
  return (
    Math.max(a.x, b.x) + CARD.width >= box.x &&
    Math.min(a.x, b.x) <= box.x + box.width &&
    Math.max(a.y, b.y) + CARD.height >= box.y &&
    Math.min(a.y, b.y) <= box.y + box.height
  );
}
