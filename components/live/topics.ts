import { descendantsOf } from "@/lib/board/graph.ts";
import type { EventOf, JournalEvent } from "@/lib/journal/events.ts";
import { boardAt, parentOf } from "@/lib/journal/lookup.ts";
import type { ConversationState } from "@/lib/journal/state.ts";

/** `holds` is all that can hold back many tasks at once: a pause, a review, a drain, an approval. */
export type Topic = "all" | "holds" | `${"shape" | "board" | "task" | "session" | "progress"}:${string}`;

export function taskTopic(boardId: string, taskId: string): Topic {
  return `task:${boardId}/${taskId}`;
}

/** Adds the topics that an event has changed. Call it right after folding the event. */
export function addTopics(topics: Set<Topic>, state: ConversationState, event: JournalEvent): void {
  topics.add("all").add(`session:${event.sessionId}`);
  if ("boardId" in event) topics.add(`board:${event.boardId}`);
  if (event.type === "task-change") addTaskTopics(topics, state, event);
  else if (changesHolds(event)) topics.add("holds");
  // A task shows the usage and pieces of every session under it.
  for (let session = state.sessions.get(event.sessionId); session; session = parentOf(state, session)) {
    if (session.task) topics.add(taskTopic(session.task.boardId, session.task.taskId));
  }
}

function addTaskTopics(topics: Set<Topic>, state: ConversationState, event: EventOf<"task-change">): void {
  const { boardId } = event;
  const task = boardAt(state, boardId).tasks.get(event.taskId);
  if (!task) return;
  const rewired = event.kind === "updated" && event.patch.deps !== undefined;
  if (event.kind === "added" || event.kind === "retried" || rewired) topics.add(`shape:${boardId}`);
  if (event.kind === "added" && event.rerunOf) topics.add(taskTopic(boardId, event.rerunOf));
  const strands = rewired || event.kind === "errored" || event.kind === "cancelled";
  const waiting = strands ? descendantsOf([task]) : event.kind === "completed" ? task.dependents : [];
  for (const { id } of [task, ...waiting]) topics.add(taskTopic(boardId, id));
}

function changesHolds(event: JournalEvent): boolean {
  return event.type === "call-waiting"
    ? event.wait.on === "approval"
    : /^(run|drain|review|approval)-/.test(event.type);
}
