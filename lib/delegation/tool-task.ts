import type { Task } from "../board/board.ts";
import { sessionAt, taskKey } from "../journal/lookup.ts";
import type { BoardState } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { catalogCall } from "../turn/catalog-call.ts";
import { oversize } from "../turn/run-calls.ts";
import type { CallContext, ToolOutcome, TurnTool } from "../turn/turn-tool.ts";
import type { BoardHost } from "./board-host.ts";
import { endTask, failAttempt } from "./endings.ts";
import { fixedBoardCall, runCodeWorker } from "./fixed-board.ts";

/** A catalog key as something to call, whether it is a plain tool or a fixed board. */
export function callableTool(host: BoardHost, key: string): TurnTool | undefined {
  const tool = host.catalog().get(key);
  const program = host.programs.get(key);
  return tool && (program ? fixedBoardCall(host, key, tool, program) : catalogCall(host, key, tool));
}

/** Works a running task that needs no model, and gives how to record the outcome. A tool gets nothing from upstream. */
export async function runToolTask(
  host: BoardHost,
  board: BoardState,
  task: Task,
  { cutOff, signal }: Pick<CallContext, "cutOff" | "signal">,
): Promise<() => void> {
  const key = taskKey(board, task);
  const session = sessionAt(host.state, board.sessionId);
  const waited = host.state.waits.get(key);
  const call = { key, session, task: { boardId: board.id, taskId: task.id }, waited, cutOff, signal };
  // The assignee of the attempt, since a running task that is reassigned changes hands only at its next.
  const name = task.attempts.at(-1)?.assignee ?? board.team?.floor ?? "";
  const running = board.source
    ? runCodeWorker(host, board, task, name, call)
    : callableTool(host, name)?.run(task.input ?? {}, call);
  const outcome: ToolOutcome = (await running) ?? { error: `unknown_tool: "${name}" is no longer in the catalog.` };
  if ("wait" in outcome)
    return () => host.emit({ type: "call-waiting", sessionId: session.id, key, wait: outcome.wait });
  const error = "error" in outcome ? outcome.error : oversize(asText(outcome.output));
  if (error !== undefined) return () => failAttempt(host, board, task, error);
  const output = "output" in outcome ? outcome.output : undefined;
  return () => endTask(host, board, task, { kind: "completed", by: "board", output });
}
