import TinyQueue from "tinyqueue";
import type { Board, Task } from "./board.ts";
import { longestChains } from "./graph.ts";

/** The ready task to start next: by higher priority, then longest chain of dependents, then age. */
export function nextReady(board: Board): Task | undefined {
  if (board.ready.size <= 1) return board.ready.values().next().value;
  board.queue ??= buildQueue(board);
  const heap = board.queue;
  // A task that stopped being ready is left in the heap until it reaches the top.
  for (let top = heap.peek(); top; top = heap.peek()) {
    if (board.ready.has(top)) return top;
    heap.pop();
  }
  return undefined;
}

function buildQueue(board: Board): TinyQueue<Task> {
  const heights = new Map<Task, number>();
  const heightOf = (task: Task): number => {
    if (task.dependents.size === 0) return 1;
    return heights.get(task) ?? longestChains([task], () => 1, heights).get(task) ?? 1;
  };
  const order = (a: Task, b: Task): number =>
    (b.priority ?? 0) - (a.priority ?? 0) || heightOf(b) - heightOf(a) || a.age - b.age;
  return new TinyQueue([...board.ready], order);
}
