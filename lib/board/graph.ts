import { type Board, type Task, taskAt } from "./board.ts";

/** Everything that depends on these tasks, directly or not. */
export function descendantsOf(roots: Iterable<Task>): Set<Task> {
  const found = new Set<Task>();
  for (const root of roots) for (const dependent of root.dependents) found.add(dependent);
  for (const task of found) for (const dependent of task.dependents) found.add(dependent);
  return found;
}

/**
 * For each task at or below `roots`, the weight of the heaviest chain that starts with it. A task enters the map after
 * all its dependents. It walks with its own stack, because a chain can be thousands of tasks long.
 */
export function longestChains(
  roots: Iterable<Task>,
  weightOf: (task: Task) => number,
  chains = new Map<Task, number>(),
): Map<Task, number> {
  const stack = [...roots];
  for (let task = stack.at(-1); task; task = stack.at(-1)) {
    const depth = stack.length;
    let heaviest = 0;
    if (!chains.has(task)) {
      for (const dependent of task.dependents) {
        const weight = chains.get(dependent);
        if (weight === undefined) stack.push(dependent);
        else heaviest = Math.max(heaviest, weight);
      }
      if (stack.length > depth) continue;
      chains.set(task, heaviest + weightOf(task));
    }
    stack.pop();
  }
  return chains;
}

/** The chain of tasks that decides when the board ends: by time worked, and by length where nothing has run yet. */
export function criticalPath(tasks: Iterable<Task>, now: number): Task[] {
  const weightOf = (task: Task): number =>
    task.rerunAs ? 0 : 1 + (task.startedAt === undefined ? 0 : (task.endedAt ?? now) - task.startedAt);
  const chains = longestChains(tasks, weightOf);
  const heaviest = (among: Iterable<Task>): Task | undefined => {
    let best: Task | undefined;
    for (const task of among) {
      if (!task.rerunAs && (!best || (chains.get(task) ?? 0) > (chains.get(best) ?? 0))) best = task;
    }
    return best;
  };
  const path: Task[] = [];
  for (let task = heaviest(chains.keys()); task; task = heaviest(task.dependents)) path.push(task);
  return path;
}

export function wouldCycle(board: Board, task: Task, deps: readonly string[]): boolean {
  const below = descendantsOf([task]);
  return deps.some((id) => id === task.id || below.has(taskAt(board, id)));
}

/** What a re-run of this task refreshes: itself and all that depends on it, each after its dependencies. */
export function refreshedBy(task: Task): Task[] {
  return [...longestChains([task], () => 1).keys()].reverse().filter((found) => !found.rerunAs);
}

/** Each pending task that can never start, with the errored or cancelled task that it is stranded behind. */
export function strandedTasks(board: Board): Map<Task, Task> {
  const stranded = new Map<Task, Task>();
  if (board.counts.pending === 0 || board.counts.errored + board.counts.cancelled === 0) return stranded;
  const strand = (task: Task, cause: Task): void => {
    for (const dependent of task.dependents) {
      if (dependent.status === "pending" && !stranded.has(dependent)) stranded.set(dependent, cause);
    }
  };
  for (const task of board.tasks.values()) {
    if (task.status === "errored" || task.status === "cancelled") strand(task, task);
  }
  for (const [task, cause] of stranded) strand(task, cause);
  return stranded;
}
