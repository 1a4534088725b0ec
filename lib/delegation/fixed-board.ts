import { type Task, taskAt } from "../board/board.ts";
import { nextReady } from "../board/order.ts";
import type { BoardState } from "../journal/state.ts";
import { toJson } from "../tools/from-ai-tool.ts";
import type { CatalogTool } from "../tools/types.ts";
import { catalogCall, OUTCOME_UNKNOWN } from "../turn/catalog-call.ts";
import { type CallContext, messageOfError, type ToolOutcome, type TurnTool } from "../turn/turn-tool.ts";
import type { BoardHost } from "./board-host.ts";
import type { BoardProgram } from "./board-program.ts";
import { deskAt } from "./desk.ts";
import { requestReview } from "./drain.ts";
import { openBoard } from "./emit.ts";
import { cancelOpenTasks } from "./endings.ts";
import { type TaskCollection, taskCollection } from "./task-collection.ts";

const SENT_BACK = "The user sent this board's plan back, and none of it has run. Do what the comment asks.";

/** A fixed board as a tool. The call waits through each drain, and finds its board again by its own key. */
export function fixedBoardCall(host: BoardHost, tool: string, face: CatalogTool, program: BoardProgram): TurnTool {
  const run = async (given: unknown, { key, session, waited, signal }: CallContext): Promise<ToolOutcome> => {
    const parsed = await face.parse(given);
    if (!parsed.ok) return { error: parsed.error };
    signal.throwIfAborted();
    const { name, concurrency, team } = program;
    const source = { name, tool, callKey: key };
    const board =
      session.boards.findLast((found) => found.source?.callKey === key) ??
      openBoard(host, session, { kind: "fixed", concurrency, team, source });
    // Its seed went to review and never ran: it was sent back, or the user left nothing in it that could start.
    if (waited && board.drains === 0) {
      if (board.review?.state !== "rejected") return drain(host, board);
      return { output: { status: "rejected", comment: board.review.comment, hint: SENT_BACK } };
    }
    const tasks = taskCollection(deskAt(host, board, "board"));
    await host.committed();
    try {
      const next = await program.next({ input: parsed.value, drains: board.drains, tasks, signal });
      signal.throwIfAborted();
      if ("result" in next) return { output: toJson(next.result) };
      tasks.addTasks(next.drain);
    } catch (error) {
      cancelOpenTasks(host, board, "Its board failed");
      throw error;
    }
    return drain(host, board);
  };
  return {
    description: face.description,
    inputSchema: face.inputSchema,
    run: (input, call) => run(input, call).catch((error: unknown) => ({ error: messageOfError(error) })),
  };
}

/** Even a board with nothing to run drains, since its program counts the drains. */
function drain(host: BoardHost, board: BoardState): ToolOutcome {
  if (board.held.size > 0) requestReview(host, board);
  else host.emit({ type: "drain-started", sessionId: board.sessionId, boardId: board.id });
  return { wait: { on: "board", boardId: board.id } };
}

/** The ready task to start. A dispatcher is the app's own code, so one that throws ends its board and nothing more. */
export function nextTask(host: BoardHost, board: BoardState): Task | undefined {
  try {
    return host.programs.get(board.source?.tool ?? "")?.pick?.(board) ?? nextReady(board);
  } catch (error) {
    cancelOpenTasks(host, board, `The board's dispatcher failed: ${messageOfError(error)}`);
    return undefined;
  }
}

/** Works one task of a fixed board with the function or tool that its program names. */
export async function runCodeWorker(
  host: BoardHost,
  board: BoardState,
  task: Task,
  name: string,
  call: CallContext,
): Promise<ToolOutcome | undefined> {
  const program = host.programs.get(board.source?.tool ?? "");
  const worker = program?.workers.get(name);
  if (typeof worker !== "function") return worker && catalogCall(host, name, worker).run(task.input ?? {}, call);
  if (call.cutOff && !program?.readOnly) return { error: OUTCOME_UNKNOWN };
  const context = {
    signal: call.signal,
    get tasks(): TaskCollection {
      return taskCollection(deskAt(host, board, "board"));
    },
  };
  const deps = Object.fromEntries(
    task.deps.map((id) => taskAt(board, id)).map((dep) => [dep.name ?? dep.id, dep.output]),
  );
  try {
    const { goal, input, attempts } = task;
    const given = { id: task.name ?? task.id, goal, input, deps, attempt: attempts.length };
    return { output: toJson(await worker(given, context)) };
  } catch (error) {
    return { error: messageOfError(error) };
  }
}
