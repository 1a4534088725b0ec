import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChange, releaseHeld } from "./apply-change.ts";
import { type Board, type BoardKind, emptyBoard, type Task, taskAt } from "./board.ts";
import { statusAfter, type TaskChange } from "./change.ts";
import { criticalPath, refreshedBy, strandedTasks, wouldCycle } from "./graph.ts";
import { nextReady } from "./order.ts";

/** Written out apart from the board's own table, so that a slip in either shows. */
const LEGAL = `pending>in_progress pending>blocked pending>cancelled blocked>pending blocked>cancelled
  in_progress>completed in_progress>errored in_progress>cancelled in_progress>pending in_progress>parked
  parked>pending parked>completed parked>errored parked>cancelled`.split(/\s+/);

const MOVES: TaskChange[] = [
  { kind: "completed", by: "board" },
  { kind: "errored", by: "board", error: "x" },
  { kind: "cancelled", by: "person" },
  { kind: "requeued", error: "x" },
  { kind: "blocked" },
  { kind: "unblocked" },
  { kind: "parked" },
  { kind: "answered", answer: "x" },
];

const step = fc.record({
  act: fc.constantFrom(
    "add",
    "add",
    "add",
    "start",
    "start",
    "finish",
    "move",
    "move",
    "rank",
    "rewire",
    "staff",
    "approve",
  ),
  pick: fc.nat(),
  deps: fc.array(fc.nat(), { maxLength: 3 }),
  move: fc.constantFrom(...MOVES),
  priority: fc.constantFrom(undefined, undefined, -1, 1),
  rare: fc.nat(5).map((n) => n === 0),
});
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

const all = (board: Board) => [...board.tasks.values()];
const ids = (tasks: Iterable<Task>) => Array.from(tasks, ({ id }) => id).sort();
const above = (board: Board, task: Task) => task.deps.map((id) => taskAt(board, id));
const below = (board: Board, task: Task) => all(board).filter(({ deps }) => deps.includes(task.id));
const height = (board: Board, task: Task): number =>
  1 + Math.max(0, ...below(board, task).map((each) => height(board, each)));
const needs = (board: Board, task: Task, other: Task): boolean =>
  task === other || above(board, task).some((dep) => needs(board, dep, other));

function take(board: Board, { act, pick, deps: picks, move, priority, rare }: Step) {
  const tasks = all(board);
  const deps = [...new Set(picks.flatMap((n) => tasks[n % tasks.length]?.id ?? []))];
  const choices = { start: [nextReady(board)], finish: [...board.running] }[act as string] ?? tasks;
  const task = choices[pick % choices.length];
  const change = (what: TaskChange) => applyChange(board, task?.id ?? "", what, 0);
  if (act === "add") {
    const fields = { goal: "x", deps, priority, held: rare, assignee: pick % 4 ? "a" : undefined };
    applyChange(board, `t${tasks.length}`, { kind: "added", by: "owner", ...fields }, 0);
  }
  if (act === "approve") releaseHeld(board);
  if (!task) return;
  if (act === "start") change({ kind: "started" });
  if (act === "finish") change({ kind: "completed", by: "board" });
  if (act === "rank") change({ kind: "updated", patch: { priority } });
  if (act === "staff") change({ kind: "updated", patch: { assignee: rare ? null : "b" } });
  if (act === "rewire" && task.status === "pending" && task.attempts.length === 0) {
    const loops = deps.some((id) => needs(board, taskAt(board, id), task));
    expect(wouldCycle(board, task, deps)).toBe(loops);
    if (!loops) change({ kind: "updated", patch: { deps } });
  }
  if (act !== "move") return;
  if (LEGAL.includes(`${task.status}>${statusAfter(move.kind)}`)) {
    expect(change(move).status).toBe(statusAfter(move.kind));
  } else {
    const before = JSON.stringify([task, board.counts]);
    expect(() => change(move)).toThrow(/cannot become/);
    expect(JSON.stringify([task, board.counts])).toBe(before);
  }
}

/** Checks after every step of random histories, in each of which a move is taken exactly when it is legal. */
function always(check: (board: Board) => void) {
  const kinds = fc.constantFrom<BoardKind>("skill", "session");
  const property = fc.property(kinds, fc.array(step, { maxLength: 60, size: "max" }), (kind, steps) => {
    const board = emptyBoard(kind, 4);
    for (const each of steps) {
      take(board, each);
      check(board);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 120 });
}

test("the counters, the ready set and the starting order always equal a recount from the tasks", () => {
  always((board) => {
    const tasks = all(board);
    const having = (wanted: string) => tasks.filter(({ status }) => status === wanted);
    const ready = having("pending")
      .filter((task) => above(board, task).every(({ status }) => status === "completed"))
      .filter((task) => !board.held.has(task) && (board.kind !== "session" || task.assignee))
      .sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0) || height(board, b) - height(board, a));
    expect([Object.values(board.counts), ids(board.running), ids(board.ready), nextReady(board)?.id]).toEqual([
      Object.keys(board.counts).map((status) => having(status).length),
      ids(having("in_progress")),
      ids(ready),
      ready[0]?.id,
    ]);
  });
});

test("a task is stranded exactly when pending tasks lead from it to one that failed or was cancelled", () => {
  always((board) => {
    const stuck = (task: Task): boolean =>
      task.status === "pending" &&
      above(board, task).some((dep) => ["errored", "cancelled"].includes(dep.status) || stuck(dep));
    expect(ids(strandedTasks(board).keys())).toEqual(ids(all(board).filter(stuck)));
  });
});

test("a re-run covers a task and all that needs it, each after its dependencies", () => {
  always((board) => {
    const [root] = all(board);
    if (!root) return;
    const order = refreshedBy(root);
    expect(ids(order)).toEqual(ids(all(board).filter((task) => needs(board, task, root))));
    expect(order.every((task, at) => above(board, task).every((dep) => order.indexOf(dep) < at))).toBe(true);
  });
});

test("a chain of twenty thousand tasks is ordered and measured without overflowing the stack", () => {
  const board = emptyBoard("skill", 4);
  const add = (id: string, deps: string[]) =>
    applyChange(board, id, { kind: "added", by: "owner", goal: "x", deps }, 0);
  add("alone", []);
  for (let n = 0; n < 20_000; n++) add(`t${n}`, n ? [`t${n - 1}`] : []);
  expect(nextReady(board)?.id).toBe("t0");
  expect(criticalPath(board.tasks.values(), 0)).toHaveLength(20_000);
});
