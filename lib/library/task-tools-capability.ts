import type { ToolSet } from "ai";
import { NO_BOARD } from "../delegation/add-task.ts";
import { type Desk, deskAt } from "../delegation/desk.ts";
import { openBoard } from "../delegation/emit.ts";
import { type TaskCollection, taskCollection } from "../delegation/task-collection.ts";
import { runBoardTool, taskTools } from "../delegation/task-tools.ts";
import { parseConfig } from "../runtime/config.ts";
import { libraryEnvironment } from "./library-environment.ts";
import { Standalone } from "./standalone.ts";
import { type BoardOptions, type BoardResult, boardTool, resultOf } from "./task-board.ts";

export type CollectionOptions = Pick<
  BoardOptions<never>,
  "maxEnqueuedTasks" | "maxTotalTasks" | "workers" | "defaultWorker" | "concurrency"
>;

export type OwnCollection = TaskCollection & {
  /** Runs every task that can run. */
  drain(signal?: AbortSignal): Promise<BoardResult>;
};

type Backing = { alone: Standalone; desk: Desk };
const backings = new WeakMap<TaskCollection, Backing>();

/** A board in memory for code to drive. It has only the caps that it is given, and a roster only if given workers. */
export function createTaskCollection(options: CollectionOptions = {}): OwnCollection {
  const name = "tasks";
  const { maxEnqueuedTasks = null, maxTotalTasks = null } = options;
  const tool = boardTool({ ...options, name, maxEnqueuedTasks, maxTotalTasks }, async () => ({ result: null }));
  const alone = new Standalone(libraryEnvironment(parseConfig({ tools: { [name]: tool } })));
  const { host, session } = alone;
  const { team, concurrency } = tool.program;
  const board = openBoard(host, session, {
    kind: "fixed",
    concurrency,
    team,
    source: { name, tool: name, callKey: name },
  });
  const rostered = deskAt(host, board, "board");
  const rosterless = team.agents.length + team.tools.length === 0;
  const desk = { ...rostered, places: rostered.places.map((place) => ({ ...place, rosterless })) };
  const collection: OwnCollection = {
    ...taskCollection(desk),
    async drain(signal) {
      for (const place of desk.places) await alone.call(runBoardTool(host, place), {}, signal);
      return resultOf(collection);
    },
  };
  backings.set(collection, { alone, desk });
  return collection;
}

/** The eight task tools, over a collection or over whichever one a resolver gives at each call. */
export function createTaskToolsCapability(
  given: OwnCollection | (() => OwnCollection | undefined) = createTaskCollection(),
): { tools: ToolSet } {
  const toolsOf = ({ alone, desk }: Backing): ToolSet =>
    Object.fromEntries(taskTools(desk).map(([name, tool]) => [name, alone.expose(tool)]));
  const current = (collection = typeof given === "function" ? given() : given): ToolSet => {
    const backing = collection && backings.get(collection);
    return backing ? toolsOf(backing) : {};
  };
  const shapes = Object.entries(current(typeof given === "function" ? createTaskCollection() : given));
  return {
    tools: Object.fromEntries(
      shapes.map(([name, tool]) => [
        name,
        { ...tool, execute: async (input, call) => current()[name]?.execute?.(input, call) ?? NO_BOARD },
      ]),
    ),
  };
}
