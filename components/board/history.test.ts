import { expect, test } from "vitest";
import { statusAfter, type TaskChange } from "@/lib/board/change.ts";
import type { JournalEvent } from "@/lib/journal/events.ts";
import { History, ticksOf } from "./history.ts";

function historyOf(changes: Record<number, TaskChange["kind"]>): History {
  const events = Object.entries(changes).map(
    ([at, kind]) =>
      ({
        type: "task-change",
        boardId: "b",
        taskId: "t",
        at: Number(at),
        kind,
        status: statusAfter(kind),
      }) as JournalEvent,
  );
  const history = new History("b");
  history.catchUp(events.slice(0, 2));
  history.catchUp(events);
  return history;
}

test("each attempt is a span of its own, with the waits between them", () => {
  const history = historyOf({
    0: "added",
    10: "started",
    20: "requeued",
    30: "started",
    40: "parked",
    50: "completed",
  });
  expect(history.spans.get("t")).toEqual([
    { status: "pending", from: 0, to: 10, outcome: "in_progress" },
    { status: "in_progress", from: 10, to: 20, outcome: "errored" },
    { status: "pending", from: 20, to: 30, outcome: "in_progress" },
    { status: "in_progress", from: 30, to: 40, outcome: "parked" },
    { status: "parked", from: 40, to: 50, outcome: "completed" },
  ]);
});

test("an hour with nothing running is cut short, and an hour of work is not", () => {
  const history = historyOf({ 0: "added", 3600000: "started", 7200000: "completed" });
  expect([history.offset(3_600_000), history.offset(7_200_000)]).toEqual([500, 3_600_500]);
});

test("an axis has at most five round ticks", () => {
  expect(ticksOf(4200)).toEqual([0, 1000, 2000, 3000, 4000]);
  expect(ticksOf(100 * 3_600_000)).toHaveLength(5);
});
