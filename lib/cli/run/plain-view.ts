import { taskAt, titleOf } from "../../board/board.ts";
import type { EventOf } from "../../journal/events.ts";
import { boardAt } from "../../journal/lookup.ts";
import type { ConversationState } from "../../journal/state.ts";
import { oneLine, printable } from "../printable.ts";
import { taskPath } from "./task-tree.ts";
import type { View } from "./view.ts";

const DETAIL_LENGTH = 500;

/** A line for each change, for a pipe or a log. */
export function plainView(state: ConversationState): View {
  const held = new Map<string, string | undefined>();
  const say = (text: string): void => console.error(printable(text));
  return {
    say,
    event(event) {
      if (event.type !== "task-change" || event.kind === "updated") return;
      const board = boardAt(state, event.boardId);
      const task = taskAt(board, event.taskId);
      const who = task.assignee ? ` (${task.assignee})` : "";
      const detail = (detailOf(event) ?? titleOf(task)).slice(0, DETAIL_LENGTH);
      say(oneLine(`${taskPath(state, { board, task })} ${event.kind}${who}: ${detail}`));
    },
    progress({ sessionId, waiting }) {
      if (waiting && waiting !== held.get(sessionId))
        say(oneLine(`${state.sessions.get(sessionId)?.worker}: ${waiting}`));
      held.set(sessionId, waiting);
    },
    aside: (work) => work(),
    end() {},
  };
}

function detailOf(event: EventOf<"task-change">): string | undefined {
  if ("error" in event) return event.error;
  if ("question" in event) return event.question;
  return "reason" in event ? event.reason : undefined;
}
