import { CARD, GUTTER, type Layout, type Rank, ROW_GAP, type Spot } from "./layout.ts";

/** An SVG path, and a point on it that no card covers. */
export type Route = { path: string; x: number; y: number };

const MIDDLE = CARD.width / 2;
const BEND = 6;
/** An edge that skips more ranks than this goes straight, so that routing stays cheap. */
const MOST_DETOURS = 12;

/**
 * From the foot of one card to the head of another. In a wrapped rank, edges leave by the gutter on the right of their
 * column and arrive by the one on its left, so none runs under a card.
 */
export function route({ ranks }: Layout, from: Spot, to: Spot): Route {
  if (to.rank.index <= from.rank.index) {
    const y = CARD.height / 2;
    const path = `M${from.x + MIDDLE} ${from.y + y}L${to.x + MIDDLE} ${to.y + y}`;
    return { path, x: (from.x + to.x) / 2 + MIDDLE, y: (from.y + to.y) / 2 + y };
  }
  let x = from.x + MIDDLE;
  let y = from.y + CARD.height;
  let path = `M${x} ${y}`;
  let middle = { x, y };
  function curveTo(nextX: number, nextY: number): void {
    middle = { x: (x + nextX) / 2, y: (y + nextY) / 2 };
    path += `C${x} ${middle.y} ${nextX} ${middle.y} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY];
  }
  function dropTo(nextY: number): void {
    path += `V${nextY}`;
    y = nextY;
  }
  function stepTo(nextX: number, atY: number): void {
    path += `V${atY - BEND}q0 ${BEND} ${BEND} ${BEND}H${nextX - BEND}q${BEND} 0 ${BEND} ${BEND}`;
    x = nextX;
  }

  if (from.covered) stepTo(from.x + CARD.width + GUTTER / 3, y + ROW_GAP / 3);
  if (y < from.rank.bottom) dropTo(from.rank.bottom);
  const below = to.y > to.rank.top;
  const entry = below ? to.x - GUTTER / 3 : to.x + MIDDLE;
  if (to.rank.index - from.rank.index <= MOST_DETOURS) {
    for (const rank of ranks.slice(from.rank.index + 1, to.rank.index)) {
      curveTo(laneNear(rank, (x + entry) / 2), rank.top);
      dropTo(rank.bottom);
    }
  }
  curveTo(entry, to.rank.top);
  if (below) {
    stepTo(to.x + MIDDLE, to.y - ROW_GAP / 2);
    dropTo(to.y);
  }
  return { path, ...middle };
}

function laneNear({ columns }: Rank, x: number): number {
  const margin = GUTTER / 2;
  const column = columns.find((left) => x > left - margin && x < left + CARD.width + margin);
  if (column === undefined) return x;
  return x < column + MIDDLE ? column - margin : column + CARD.width + margin;
}
