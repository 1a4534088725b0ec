import { expect, test } from "vitest";
import { applyChange } from "@/lib/board/apply-change.ts";
import { type Board, emptyBoard } from "@/lib/board/board.ts";
import { groupedTasks } from "./boards.ts";
import { draw } from "./drawing.ts";

function add(board: Board, id: string, deps: string[] = [], rerunOf?: string): void {
  applyChange(board, id, { kind: "added", by: "owner", goal: id, deps, rerunOf }, 0);
}

function linksOf(board: Board, superseded: boolean): string[] {
  const tasks = groupedTasks(board, () => superseded);
  return draw(board, tasks, 4).links.map(({ from, kind, to }) => `${from.id} ${kind} ${to.id}`);
}

test("a re-run takes its original's place, and is linked to it only when superseded runs show", () => {
  const board = emptyBoard("skill", 4);
  add(board, "a");
  add(board, "b", ["a"]);
  add(board, "a2", [], "a");
  expect(groupedTasks(board, () => false).map(({ id }) => id)).toEqual(["a2", "b"]);
  expect(linksOf(board, false)).toEqual(["a2 dependency b"]);
  expect(linksOf(board, true)).toEqual(["a rerun a2", "a2 dependency b"]);
});

test("a failed piece is linked to each piece of its retry", () => {
  const board = emptyBoard("session", 4);
  for (const id of ["failed", "one", "two"]) add(board, id);
  applyChange(board, "failed", { kind: "retried", retriedBy: ["one", "two"] }, 0);
  expect(linksOf(board, false)).toEqual(["failed retry one", "failed retry two"]);
});
