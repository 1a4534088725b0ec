import { z } from "zod";
import { openCount } from "../board/board.ts";
import { type TaskToolInput, type TaskToolName, taskToolSchemas } from "../journal/action-schema.ts";
import type { BoardState } from "../journal/state.ts";
import { engineTool, type ToolOutcome, type TurnTool } from "../turn/turn-tool.ts";
import type { BoardHost } from "./board-host.ts";
import type { Desk, Place } from "./desk.ts";
import { callReport, startDrain } from "./drain.ts";
import { taskCommands } from "./task-commands.ts";

const descriptions: Record<TaskToolName, string> = {
  addTask:
    "Add a task. goal: a full brief, as its worker has not seen this conversation. deps: ids of tasks added " +
    "before it that must complete first. id: a short name for later deps. title: a few words for the board. " +
    "input: data for the worker, or a tool's arguments. Higher priority starts first.",
  assignTask: "Give an unfinished task to another assignee.",
  completeTask: "Complete a started task with this output. Tasks normally complete by themselves.",
  failTask: "Fail a started task for good. Its dependents stay pending.",
  blockTask: "Retire a pending task with a reason. It cannot be unblocked, only cancelled.",
  cancelTask: "Cancel a task that is no longer needed.",
  updateTask: "Change a task's priority, metadata, assignee or labels.",
  listTasks: "List the board's tasks.",
  answerTask: "Answer the question that a parked task asked, so that it goes on.",
};

const noInput = z.object({});
const NOTHING_FILED = "Nothing ran: this turn's board has no tasks. Those of an earlier turn must be added again.";
const STARTED_ALREADY =
  "Tasks for your delegates start by themselves and need no runBoard. Do not add them again: a notice will wake you.";

/** The eight task tools, and `answerTask` too where a task can ask. */
export function taskTools(desk: Desk): [string, TurnTool][] {
  const asks = desk.places.some((place) => place.kind === "session");
  const names = (Object.keys(descriptions) as TaskToolName[]).filter((name) => asks || name !== "answerTask");
  return names.map((name) => [name, taskTool(desk, name)]);
}

function taskTool<Name extends TaskToolName>(desk: Desk, name: Name): TurnTool {
  const schema = taskToolSchemas[name] as z.ZodType as z.ZodType<TaskToolInput<Name>>;
  return engineTool(descriptions[name], schema, (input) => taskCommands[name](desk, input));
}

export function runBoardTool(host: BoardHost, place: Place): TurnTool {
  const description = "Run every task that can run, and return each task's status and output once the board settles.";
  return engineTool(description, noInput, (_input, { session, waited }): ToolOutcome => {
    const board = place.board();
    if (!board) {
      const delegated = session.sessionBoard !== undefined && openCount(session.sessionBoard) > 0;
      return { output: { status: "drained", tasks: [], hint: delegated ? STARTED_ALREADY : NOTHING_FILED } };
    }
    if (!waited && startDrain(host, board)) return { wait: { on: "board", boardId: board.id } };
    dropDrainNotices(host, board);
    return { output: callReport(host.state, board) };
  });
}

/** The model is about to have the drain's result from the call, so it must not hear it again as a notice. */
function dropDrainNotices(host: BoardHost, board: BoardState): void {
  const inbox = host.state.sessions.get(board.sessionId)?.inbox ?? [];
  const ids = inbox.filter((input) => input.about?.boardId === board.id).map((input) => input.id);
  if (ids.length > 0) host.emit({ type: "inputs-dropped", sessionId: board.sessionId, ids });
}
