import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "./chart-layout.ts";

const card = (name, delegates = []) => ({
  name,
  delegates,
  errors: [],
  target: { kind: "worker", id: name },
  team: name.includes(".") ? name.split(".")[0] : undefined,
});

test("a cycle is one branch and one line back", () => {
  const { links } = layOut([card("a", ["b"]), card("b", ["a"])], 1000);
  expect(links.map(({ kind }) => kind)).toEqual(["branch", "loop"]);
});

test("any roster gives each worker a readable place of its own, and each delegation a line", () => {
  const roster = fc.array(fc.uniqueArray(fc.nat(99), { maxLength: 6 }), { maxLength: 100, size: "max" });
  const idOf = (n) => (n % 7 ? `team${n % 4}.w${n}` : `w${n}`);
  fc.assert(
    fc.property(roster, fc.integer({ min: 280, max: 2000 }), (lists, width) => {
      const { workers, links } = layOut(
        lists.map((list, n) => card(idOf(n), list.map(idOf))),
        width,
      );
      expect(new Set(workers.map(({ group, y }) => `${group.x} ${y}`)).size).toBe(lists.length);
      expect(workers.filter((each) => each.width < 160 || each.x + each.width > width)).toEqual([]);
      expect(links).toHaveLength(lists.flat().filter((n) => n < lists.length).length);
    }),
    { seed: 1, numRuns: 40 },
  );
});
