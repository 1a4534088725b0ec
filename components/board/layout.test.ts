import fc from "fast-check";
import { expect, test } from "vitest";
import { touches } from "./drawing.ts";
import { CARD, type Item, type Layout, layOut, ROW_GAP, type Spot } from "./layout.ts";
import { route } from "./route.ts";

const item = (id: string, ...parents: string[]): Item => ({ id, parents, earlier: [] });
const spot = ({ spots }: Layout, id: string) => spots.get(id) as Spot;

const graphs = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 60, size: "max" })
  .map((picks) => picks.map((own, at) => item(`${at}`, ...new Set(at ? own.map((pick) => `${pick % at}`) : []))));

test("every task is below what it waits for, inside the bounds, and overlaps no other", () => {
  const holds = fc.property(graphs, (items) => {
    const layout = layOut(items, 4);
    const { x, y, width, height } = layout.bounds;
    for (const { id, parents } of items) {
      const own = spot(layout, id);
      expect(parents.filter((parent) => spot(layout, parent).y + CARD.height >= own.y)).toEqual([]);
      expect([own.x >= x, own.y >= y, own.x + CARD.width <= x + width, own.y + CARD.height <= height]).not.toContain(
        false,
      );
      expect([...layout.spots.values()].filter((other) => touches({ ...own, ...CARD }, other))).toEqual([own]);
    }
  });
  fc.assert(holds, { seed: 5, numRuns: 60 });
});

test("fifty siblings wrap into a block that is about as tall as it is wide", () => {
  const ids = Array.from({ length: 50 }, (_, at) => `s${at}`);
  const { bounds } = layOut([...ids.map((id) => item(id)), item("sum", ...ids)], 4);
  expect(bounds.width / bounds.height).toBeGreaterThan(0.7);
  expect(bounds.width / bounds.height).toBeLessThan(1.5);
});

test("chains that were filed crosswise do not cross", () => {
  const layout = layOut([item("a"), item("b"), item("c"), item("c2", "c"), item("a2", "a"), item("b2", "b")], 4);
  for (const id of ["a", "b", "c"]) expect(spot(layout, `${id}2`).x).toBe(spot(layout, id).x);
});

test("in a wrapped rank, each task of a chain is right under the one that it waits for", () => {
  const docs = Array.from({ length: 10 }, (_, at) => at);
  const chains = docs.flatMap((n) => [item(`open${n}`), item(`read${n}`, `open${n}`), item(`check${n}`, `read${n}`)]);
  const layout = layOut([...chains, item("report", ...docs.map((n) => `check${n}`))], 4);
  for (const { id, parents } of chains) {
    for (const { x, y } of parents.map((parent) => spot(layout, parent))) {
      expect(spot(layout, id)).toMatchObject({ x, y: y + CARD.height + ROW_GAP });
      expect(spot(layout, id).y + CARD.height).toBeLessThan(spot(layout, "report").y);
    }
  }
});

test("an edge that skips a rank goes round the card between", () => {
  const layout = layOut([item("a"), item("b", "a"), item("c", "a", "b")], 4);
  const { path } = route(layout, spot(layout, "a"), spot(layout, "c"));
  const lane = Number(/(\S+) \S+V/.exec(path)?.[1]);
  expect(Math.abs(lane - spot(layout, "b").x - CARD.width / 2)).toBeGreaterThan(CARD.width / 2);
});

test("a superseded run is put beside the run that took its place", () => {
  const layout = layOut([item("a"), { ...item("new", "a"), earlier: ["old"] }], 4);
  expect(spot(layout, "old").y).toBe(spot(layout, "new").y);
  expect(spot(layout, "old").x).toBeLessThan(spot(layout, "new").x);
});

test("a chain of 20,000 tasks needs no deep stack", () => {
  const chain = Array.from({ length: 20_000 }, (_, at) => item(`${at}`, `${at - 1}`));
  expect(layOut(chain, 4).ranks).toHaveLength(20_000);
});
