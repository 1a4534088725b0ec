export const CARD = { width: 232, height: 108 };
export const GUTTER = 28;
export const ROW_GAP = 28;
const RANK_GAP = 60;
const PITCH = CARD.width + GUTTER;

/** `earlier` are the runs that it superseded, which are put beside it. */
export type Item = { id: string; parents: string[]; earlier: string[] };
/** `columns` are the left edges of its cards, in order. */
export type Rank = { index: number; top: number; bottom: number; columns: number[] };
/** `covered` when its rank has another card under it. */
export type Spot = { id: string; x: number; y: number; rank: Rank; covered: boolean };
export type Box = { x: number; y: number; width: number; height: number };
export type Layout = { spots: Map<string, Spot>; ranks: Rank[]; bounds: Box };

type Vertex = { item: Item; parents: Vertex[]; children: Vertex[]; rank: number; order: number };
/** Cards that stay together, one under another. */
type Cell = { id: string; vertex: Vertex }[];

/**
 * A layered layout from top to bottom, in time that is linear but for sorting. A wide rank wraps into rows, at a width
 * that keeps the whole about square and is at least `fewestColumns`.
 */
export function layOut(items: readonly Item[], fewestColumns: number): Layout {
  const layers = layersOf(items);
  for (const layer of layers) number(layer);
  for (let sweep = 0; sweep < 2; sweep++) {
    for (const layer of layers.toReversed()) untangle(layer, "children");
    for (const layer of layers) untangle(layer, "parents");
  }
  const widest = columnsFor(layers, fewestColumns);
  const spots = new Map<string, Spot>();
  const ranks: Rank[] = [];
  for (const cells of cellsOf(layers, widest)) {
    const rows = Math.ceil(cells.length / widest);
    // Filling column by column keeps the left-to-right order that the sweeps found.
    const stacks = Array.from({ length: Math.ceil(cells.length / rows) }, (_, at) =>
      cells.slice(at * rows, (at + 1) * rows).flat(),
    );
    const wishes = stacks.map(
      (stack, at) =>
        mean(stack.flatMap(({ vertex }) => vertex.parents.flatMap(({ item }) => spots.get(item.id)?.x ?? []))) ??
        (at - (stacks.length - 1) / 2) * PITCH,
    );
    const top = (ranks.at(-1)?.bottom ?? -RANK_GAP) + RANK_GAP;
    const bottom = top + Math.max(...stacks.map(({ length }) => length)) * (CARD.height + ROW_GAP) - ROW_GAP;
    const rank: Rank = { index: ranks.length, top, bottom, columns: spread(wishes, widest) };
    ranks.push(rank);
    rank.columns.forEach((x, at) => {
      stacks[at]?.forEach(({ id }, row, stack) => {
        spots.set(id, { id, x, y: top + row * (CARD.height + ROW_GAP), rank, covered: row < stack.length - 1 });
      });
    });
  }
  const left = ranks.reduce((least, { columns }) => Math.min(least, columns[0] ?? 0), 0);
  const right = ranks.reduce((most, { columns }) => Math.max(most, columns.at(-1) ?? 0), 0) + CARD.width;
  return { spots, ranks, bounds: { x: left, y: 0, width: right - left, height: ranks.at(-1)?.bottom ?? 0 } };
}

/** Each task is one rank below its lowest parent. One with no parent sinks to just above its highest child. */
function layersOf(items: readonly Item[]): Vertex[][] {
  const vertices = new Map<string, Vertex>();
  for (const item of items) vertices.set(item.id, { item, parents: [], children: [], rank: 0, order: 0 });
  const unplaced = new Map<Vertex, number>();
  for (const vertex of vertices.values()) {
    vertex.parents = vertex.item.parents.flatMap((id) => vertices.get(id) ?? []);
    for (const parent of vertex.parents) parent.children.push(vertex);
    unplaced.set(vertex, vertex.parents.length);
  }
  const roots = [...vertices.values()].filter(({ parents }) => parents.length === 0);
  const placed = [...roots];
  for (const { rank, children } of placed) {
    for (const child of children) {
      const left = (unplaced.get(child) ?? 0) - 1;
      child.rank = Math.max(child.rank, rank + 1);
      unplaced.set(child, left);
      if (left === 0) placed.push(child);
    }
  }
  for (const root of roots) {
    if (root.children.length > 0)
      root.rank = root.children.reduce((top, { rank }) => Math.min(top, rank), Infinity) - 1;
  }
  const layers: Vertex[][] = [];
  for (const vertex of vertices.values()) {
    const layer = layers[vertex.rank] ?? [];
    layers[vertex.rank] = layer;
    layer.push(vertex);
  }
  return layers.filter(Boolean);
}

/** The cells of each rank. Where a rank wraps, a layer that only carries its tasks on, one for one, joins their cells. */
function cellsOf(layers: Vertex[][], widest: number): Cell[][] {
  const carriesOn = ({ item, parents }: Vertex): boolean =>
    item.earlier.length === 0 && parents.length === 1 && parents[0]?.children.length === 1;
  const ranks: Cell[][] = [];
  const cellOf = new Map<Vertex | undefined, Cell>();
  for (const layer of layers) {
    const joins = layer.length > widest && layer.every(carriesOn);
    const cells: Cell[] = [];
    for (const vertex of layer) {
      const above = joins ? cellOf.get(vertex.parents[0]) : undefined;
      const cell = above ?? [];
      cell.push({ id: vertex.item.id, vertex });
      cellOf.set(vertex, cell);
      if (!above) cells.push(...vertex.item.earlier.map((id) => [{ id, vertex }]), cell);
    }
    if (!joins) ranks.push(cells);
  }
  return ranks;
}

/** The width at which the longer side of the whole is shortest. */
function columnsFor(layers: Vertex[][], fewest: number): number {
  const widest = layers.reduce((most, { length }) => Math.max(most, length), 0);
  const side = (columns: number): number => {
    const rows = layers.reduce((sum, { length }) => sum + Math.ceil(length / columns), 0);
    return Math.max(columns * PITCH, rows * (CARD.height + ROW_GAP) + layers.length * (RANK_GAP - ROW_GAP));
  };
  let best = { columns: fewest, side: side(fewest) };
  for (let columns = fewest + 1; columns <= widest && columns * PITCH < best.side; columns += Math.ceil(columns / 16)) {
    if (side(columns) < best.side) best = { columns, side: side(columns) };
  }
  return best.columns;
}

function number(layer: Vertex[]): void {
  layer.forEach((vertex, at) => {
    vertex.order = (at + 0.5) / layer.length;
  });
}

/** Sorts a layer by the mean place of each vertex's neighbours, which takes out most crossings. */
function untangle(layer: Vertex[], side: "parents" | "children"): void {
  for (const vertex of layer) vertex.order = mean(vertex[side].map(({ order }) => order)) ?? vertex.order;
  layer.sort((a, b) => a.order - b.order);
  number(layer);
}

/** The places nearest to the wishes that keep their order, do not overlap, and stay within `widest` columns. */
function spread(wishes: number[], widest: number): number[] {
  const runs: { sum: number; size: number }[] = [];
  wishes.forEach((wish, at) => {
    const run = { sum: wish - at * PITCH, size: 1 };
    for (let last = runs.at(-1); last && last.sum / last.size > run.sum / run.size; last = runs.at(-1)) {
      run.sum += last.sum;
      run.size += last.size;
      runs.pop();
    }
    runs.push(run);
  });
  const least = (-(widest - 1) / 2) * PITCH;
  const most = least + (widest - wishes.length) * PITCH;
  return runs
    .flatMap(({ sum, size }) => Array<number>(size).fill(Math.round(Math.min(most, Math.max(least, sum / size)))))
    .map((offset, at) => offset + at * PITCH);
}

function mean(values: number[]): number | undefined {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : undefined;
}
