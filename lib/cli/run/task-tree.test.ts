import { expect, test } from "vitest";
import { fitRows, type Row } from "./task-tree.ts";

const row = (id: string, status: string, parent?: Row) => ({ task: { id, status }, parent }) as Row;

test("a short window keeps what runs or has failed, in order and under its parents", () => {
  const lead = row("lead", "completed");
  const rows = [
    row("done", "completed"),
    row("next", "pending"),
    lead,
    row("piece", "errored", lead),
    row("busy", "in_progress"),
  ];
  const fitted = (room: number) => fitRows(rows, room).map(({ task }) => task.id);
  expect(fitted(1)).toEqual(["busy"]);
  expect(fitted(3)).toEqual(["lead", "piece", "busy"]);
  expect(fitted(4)).toEqual(["next", "lead", "piece", "busy"]);
});
