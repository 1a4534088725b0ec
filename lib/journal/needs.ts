import { stillWaits } from "./activity.ts";
import { openRun, type PlacedTask, sessionAt, taskOf } from "./lookup.ts";
import type { BoardState, ConversationState, Run, Wait } from "./state.ts";

/** Something that waits for the user. `sessionId` is the session to send the deciding action to. */
export type Need = { sessionId: string; text: string } & (
  | ({ kind: "question" } & PlacedTask)
  | { kind: "approval"; wait: Extract<Wait, { on: "approval" }> }
  | { kind: "review"; board: BoardState }
  | { kind: "pause"; pause: NonNullable<Run["pause"]> }
);

export function needsOf(state: ConversationState): Need[] {
  const needs: Need[] = [];
  const pause = openRun(state)?.pause;
  if (pause) needs.push({ kind: "pause", sessionId: state.id, text: pause.message, pause });
  for (const board of state.reviews) {
    const text = `A plan of ${board.held.size} ${board.held.size === 1 ? "task" : "tasks"} waits for your review.`;
    needs.push({ kind: "review", sessionId: board.sessionId, text, board });
  }
  for (const wait of state.waits.values()) {
    if (wait.on === "approval" && stillWaits(state, wait)) {
      needs.push({ kind: "approval", sessionId: wait.sessionId, text: `${wait.tool}: ${wait.reason}`, wait });
    }
    const asking = wait.on === "answer" ? taskOf(state, sessionAt(state, wait.sessionId)) : undefined;
    if (asking?.task.question !== undefined) {
      needs.push({ kind: "question", sessionId: asking.board.sessionId, text: asking.task.question, ...asking });
    }
  }
  return needs;
}
