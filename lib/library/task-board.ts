import type { Tool } from "ai";
import { z } from "zod";
import type { Board, Task } from "../board/board.ts";
import { type CapOptions, capsOf, wholeNumber } from "../board/caps.ts";
import type { TaskDraft } from "../delegation/add-task.ts";
import type { BoardProgram, BoardRound, CodeWorker } from "../delegation/board-program.ts";
import { type TaskCollection, viewOf } from "../delegation/task-collection.ts";
import { callableTool } from "../delegation/tool-task.ts";
import type { Agent } from "../journal/records.ts";
import type { TaskView } from "../journal/snapshot.ts";
import { parseConfig } from "../runtime/config.ts";
import { fromAiTool } from "../tools/from-ai-tool.ts";
import type { CatalogTool } from "../tools/types.ts";
import { libraryEnvironment } from "./library-environment.ts";
import { Standalone } from "./standalone.ts";

/** A function, an AI SDK tool that is given the task's input, or an agent. */
type BoardWorker = CodeWorker | (Tool & { readOnly?: boolean }) | { prompt: string; model?: string; tools?: string[] };

export type BoardOptions<Input> = CapOptions & {
  name: string;
  description?: string;
  /** The tool's arguments. It takes none unless this is set. */
  inputSchema?: z.ZodType<Input>;
  workers?: Record<string, BoardWorker>;
  /** Takes the tasks that name no assignee. A general model does, unless this is set. */
  defaultWorker?: BoardWorker;
  concurrency?: number;
  /** Which ready task starts next. The default goes by priority, then longest chain of dependents, then age. */
  dispatcher?: "topological" | "fifo" | ((ready: TaskView[]) => TaskView | undefined);
  /** `skip` goes on with what does not depend on a failed task. `fail` cancels the rest and fails the tool. */
  onError?: "skip" | "fail";
  maxTotalRetries?: number;
  /** Lets a function worker run again when a restart has cut it off. */
  readOnly?: boolean;
  afterDrain?: (tasks: TaskCollection) => void;
};

export type BoardResult = {
  status: "drained" | "blocked";
  tasks: Pick<TaskView, "id" | "goal" | "status" | "assignee" | "output" | "error">[];
};

export type BoardTool<Input, Output> = Tool<Input, Output> & { program: BoardProgram };

const FLOOR = "default";

/** A graph that is fixed in code. Its `drain` is a tool, and only the settled board reaches the caller. */
export function taskBoard<Input = Record<string, never>>(
  options: BoardOptions<Input> & {
    initialTasks?: TaskDraft[] | ((input: Input) => TaskDraft[] | Promise<TaskDraft[]>);
  },
): { name: string; drain: BoardTool<Input, BoardResult> } {
  const { initialTasks = [] } = options;
  const drain = boardTool<Input, BoardResult>(options, async ({ input, drains, tasks }) => {
    if (drains > 0) return { result: resultOf(tasks) };
    return { drain: typeof initialTasks === "function" ? await initialTasks(input as Input) : initialTasks };
  });
  return { name: options.name, drain };
}

/** For `afterDrain`: cancels each task that is stranded behind one that failed or was cancelled, and labels it. */
export function createCascadeSkipDependents(): (tasks: TaskCollection) => void {
  return (tasks) => {
    for (const { taskId, behind } of tasks.stranded()) {
      tasks.cancel(taskId, `Skipped: it depends on ${behind}, which did not complete.`);
      tasks.update(taskId, { addLabel: "skipped" });
    }
  };
}

export function resultOf(tasks: TaskCollection): BoardResult {
  const all = tasks.list();
  return {
    status: all.every((task) => task.endedAt !== undefined) ? "drained" : "blocked",
    tasks: all.map(({ id, goal, status, assignee, output, error, reason }) => ({
      id,
      goal,
      status,
      assignee,
      output,
      error: error ?? reason,
    })),
  };
}

/** In the app the engine finds the program on the tool and stores its board. Anywhere else it runs in memory. */
export function boardTool<Input, Output>(
  options: BoardOptions<Input>,
  next: BoardProgram["next"],
): BoardTool<Input, Output> {
  const { name, concurrency = 4, onError = "skip", maxTotalRetries = 50, readOnly = false, defaultWorker } = options;
  const program: BoardProgram = {
    name,
    onError,
    maxTotalRetries,
    readOnly,
    concurrency: wholeNumber("concurrency", concurrency),
    ...staff({ ...options.workers, ...(defaultWorker && { [FLOOR]: defaultWorker }) }, defaultWorker && FLOOR),
    caps: capsOf(options),
    pick: pickerOf(options.dispatcher),
    next(round: BoardRound) {
      const failed = onError === "fail" ? round.tasks.list({ status: "errored" })[0] : undefined;
      if (failed) throw new Error(`board_failed: task "${failed.id}" of ${name} failed: ${failed.error}`);
      if (round.drains > 0) options.afterDrain?.(round.tasks);
      return next(round);
    },
  };
  const tool = {
    program,
    description: options.description ?? `Run the ${name} board and return its result.`,
    inputSchema: options.inputSchema ?? z.object({}),
    execute: (input: unknown, call: Parameters<NonNullable<Tool["execute"]>>[1]): unknown => {
      const alone = new Standalone(libraryEnvironment(parseConfig({ tools: { board: tool } })));
      const callable = callableTool(alone.host, "board");
      return callable && alone.expose(callable).execute?.(input, call ?? {});
    },
  };
  return tool as unknown as BoardTool<Input, Output>;
}

function staff(given: Record<string, BoardWorker>, floor: string | undefined): Pick<BoardProgram, "team" | "workers"> {
  const agents: Agent[] = [];
  const workers = new Map<string, CodeWorker | CatalogTool>();
  for (const [name, worker] of Object.entries(given)) {
    if (typeof worker === "function") workers.set(name, worker);
    else if ("prompt" in worker)
      agents.push({ name, description: name, tools: [], ...worker, visibility: { client: true, history: false } });
    else workers.set(name, fromAiTool(worker));
  }
  return { workers, team: { agents, tools: [...workers.keys()], floor, skills: [] } };
}

function pickerOf(dispatcher: BoardOptions<unknown>["dispatcher"] = "topological"): BoardProgram["pick"] {
  if (dispatcher === "topological") return undefined;
  if (dispatcher === "fifo") return (board) => board.ready.values().next().value;
  return (board: Board): Task | undefined => {
    const ready = [...board.ready];
    const views = ready.map(viewOf);
    const picked = dispatcher(views);
    return ready[views.findIndex((view) => view.id === picked?.id)];
  };
}
