import { z } from "zod";
import { findTask, type Task } from "../board/board.ts";
import { taskOf } from "../journal/lookup.ts";
import type { ConversationState, Session } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { EXCERPT_MARK, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import { promptOf, sizeOf } from "../turn/history.ts";
import { engineTool, type TurnTool } from "../turn/turn-tool.ts";
import { ABOVE } from "./assignment.ts";
import { taskNotFound } from "./desk.ts";

const input = z.object({ taskId: z.string(), offset: z.number().int().min(0).optional() });

/** Whether some output is out of the model's sight: cut to an excerpt, summarised, or on an earlier turn's board. */
export function needsReadOutput(session: Session): boolean {
  if (session.compaction) return true;
  if (session.boards.some((board) => board.kind === "skill" && board.id !== session.turn?.boardId)) return true;
  return session.history.some((entry) => {
    if (entry.type === "input") return promptOf(entry).includes(EXCERPT_MARK);
    return entry.calls.some((call) => call.result?.text.includes(EXCERPT_MARK)) || sizeOf([entry]) > OUTPUT_BUDGET * 2;
  });
}

export function readOutputTool(state: ConversationState): TurnTool {
  const description = "Read a task's whole output, a page at a time. Pass nextOffset as offset for the next page.";
  return engineTool(description, input, ({ taskId, offset = 0 }, { session }) => {
    const text = taskId.startsWith("#")
      ? ownText(session, taskId.slice(1))
      : outputOf(reachTask(state, session, taskId));
    if (text === undefined) return taskNotFound(taskId);
    const end =
      offset + Math.min(OUTPUT_BUDGET, Math.floor((session.compaction?.room ?? Number.POSITIVE_INFINITY) / 3));
    return {
      ok: true,
      length: text.length,
      nextOffset: end < text.length ? end : undefined,
      output: text.slice(offset, end),
    };
  });
}

function outputOf(task: Task | undefined): string | undefined {
  return task && (task.output === undefined ? `(${task.id} is ${task.status} and has no output)` : asText(task.output));
}

/** A session reads its own boards. Of the board above it, an agent reads any task and a worker only its dependencies. */
function reachTask(state: ConversationState, session: Session, given: string): Task | undefined {
  const id = given.startsWith(ABOVE) ? given.slice(ABOVE.length) : given;
  const own = id === given ? session.boards.findLast((board) => findTask(board, id)) : undefined;
  if (own) return findTask(own, id);
  const held = taskOf(state, session);
  const task = held && findTask(held.board, id);
  return task && (session.kind === "agent" || held.task.deps.includes(task.id)) ? task : undefined;
}

/** An input or a tool result of the session's own history, which a prompt had to cut. */
function ownText({ history }: Session, ref: string): string | undefined {
  const entry = history.find(({ id }) => id === ref.split(".")[0]);
  return entry?.type === "input" ? promptOf(entry) : entry?.calls.find(({ key }) => key === ref)?.result?.text;
}
