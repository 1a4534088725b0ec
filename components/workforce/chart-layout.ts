import type { WorkerCard } from "@/lib/team/types.ts";

export type Box = { x: number; y: number; width: number; height: number };
/** `team` is set for a team on disk. A long group goes on in further boxes. */
export type Group = Box & { id: string; title: string; team?: string; count: number };
export type Placed = Box & { id: string; worker: WorkerCard; group: Group };
/** `branch` is drawn as the tree, `loop` is any other in the same box, and `across` leaves its box. */
export type Link = { from: Placed; to: Placed; kind: "branch" | "loop" | "across"; path: string };
export type Chart = { groups: Group[]; workers: Placed[]; links: Link[] };

// In pixels.
const CARD = 54;
const ROW = 64;
const HEAD = 42;
const PAD = 12;
const INDENT = 24;
/** The room beside the cards for lines that are not part of the tree. */
const LANES = 36;
const GAP = 28;
const MIN_COLUMN = 320;

const MAX_DEPTH = 3;
const MAX_ROWS = 12;

type Row = { worker: WorkerCard; depth: number; parent?: WorkerCard };

export function groupsOf(workers: WorkerCard[]): { title: string; team?: string; workers: WorkerCard[] }[] {
  const own = workers.filter(({ target }) => target.kind === "private");
  const shared = workers.filter(({ target }) => target.kind !== "private");
  const teams = [...new Set(shared.flatMap(({ team }) => team ?? []))].sort();
  return [
    { title: "Organisation", workers: shared.filter(({ team }) => !team) },
    { title: "Your private workers", workers: own },
    ...teams.map((team) => ({ title: team, team, workers: shared.filter((worker) => worker.team === team) })),
  ].filter((group) => group.workers.length > 0);
}

/** Each worker once, under one that delegates to it. A cycle is entered at the worker with the most delegates. */
function treesOf(workers: WorkerCard[]): Row[][] {
  const unplaced = new Map(workers.map((worker) => [worker.name, worker]));
  const named = new Set(workers.flatMap(({ name, delegates }) => delegates.filter((id) => id !== name)));
  function tree(worker: WorkerCard, depth: number, parent?: WorkerCard): Row[] {
    if (!unplaced.delete(worker.name)) return [];
    // A chain that would be indented too far goes on as a tree of its own.
    const below = depth < MAX_DEPTH ? worker.delegates : [];
    const rows = below.flatMap((id) => {
      const delegate = unplaced.get(id);
      return delegate ? tree(delegate, depth + 1, worker) : [];
    });
    return [{ worker, depth, parent }, ...rows];
  }
  const busiest = workers.toSorted((a, b) => b.delegates.length - a.delegates.length);
  const leaders = busiest.filter(({ name }) => !named.has(name));
  return [...leaders, ...busiest]
    .map((worker) => tree(worker, 0))
    .filter((rows) => rows.length > 0)
    .sort((a, b) => b.length - a.length);
}

function inBoxes(trees: Row[][]): Row[][] {
  const boxes: Row[][] = [];
  for (const tree of trees) {
    const last = boxes.at(-1);
    if (last && last.length + tree.length <= MAX_ROWS) last.push(...tree);
    else boxes.push([...tree]);
  }
  return boxes;
}

function pathOf(from: Placed, to: Placed, kind: Link["kind"], lane: number): string {
  const [y1, y2] = [from.y + CARD / 2 + 8, to.y + CARD / 2 - 8];
  if (kind === "branch") return `M${from.x + 11} ${from.y + CARD}V${to.y + CARD / 2 - 6}q0 6 6 6H${to.x - 1}`;
  const right = ({ x, width }: Box): number => x + width;
  if (from.group.x === to.group.x) {
    const turn = y2 > y1 ? 6 : -6;
    const x = (kind === "loop" ? right(from) + 10 : right(from.group) + 2) + (lane % 3) * 5;
    return `M${right(from)} ${y1}H${x}q6 0 6 ${turn}V${y2 - turn}q0 ${turn} -6 ${turn}H${right(to) + 1}`;
  }
  const [x1, x2, bend] = from.x < to.x ? [right(from), to.x - 1, 60] : [from.x, right(to) + 1, -60];
  return `M${x1} ${y1}C${x1 + bend} ${y1} ${x2 - bend} ${y2} ${x2} ${y2}`;
}

/** Teams as outlines, in as many columns as `width` holds: however long the chart gets, it reads at full size. */
export function layOut(cards: WorkerCard[], width: number): Chart {
  const count = Math.max(1, Math.floor((width + GAP) / (MIN_COLUMN + GAP)));
  const columnWidth = Math.min(440, (width + GAP) / count - GAP);
  const heights = new Array<number>(count).fill(0);
  const groups: Group[] = [];
  const workers: Placed[] = [];
  const parents = new Map<WorkerCard, WorkerCard | undefined>();
  for (const { title, team, workers: members } of groupsOf(cards)) {
    for (const rows of inBoxes(treesOf(members))) {
      const y = Math.min(...heights);
      const column = heights.indexOf(y);
      const box = { x: column * (columnWidth + GAP), y, width: columnWidth, height: HEAD + rows.length * ROW + 2 };
      const group = { ...box, id: `group ${groups.length}`, title, team, count: members.length };
      heights[column] = y + box.height + GAP;
      groups.push(group);
      const hasLoops = rows.some((from) =>
        rows.some((to) => to.parent !== from.worker && from.worker.delegates.includes(to.worker.name)),
      );
      rows.forEach(({ worker, depth, parent }, row) => {
        const inset = PAD + depth * INDENT;
        const at = {
          x: box.x + inset,
          y: y + HEAD + row * ROW,
          width: columnWidth - inset - (hasLoops ? LANES : PAD),
          height: CARD,
        };
        workers.push({ ...at, id: `${worker.target.kind} ${worker.name}`, worker, group });
        parents.set(worker, parent);
      });
    }
  }
  const loaded = new Map(workers.filter(({ worker }) => !worker.errors.length).map((each) => [each.worker.name, each]));
  const links = workers.flatMap((from, lane) =>
    from.worker.delegates.flatMap((id): Link[] => {
      const to = loaded.get(id);
      if (!to) return [];
      const kind = parents.get(to.worker) === from.worker ? "branch" : to.group === from.group ? "loop" : "across";
      return [{ from, to, kind, path: pathOf(from, to, kind, lane) }];
    }),
  );
  return { groups, workers, links };
}
