import { findTask } from "../board/board.ts";
import { strandedTasks } from "../board/graph.ts";
import type { StoredFile } from "../journal/records.ts";
import { isHidden, type TaskView, taskView } from "../journal/snapshot.ts";
import type { ConversationState, Entry, Session } from "../journal/state.ts";
import { whyIdle } from "../journal/why-idle.ts";
import type { PromptMessage } from "../models/types.ts";
import { toMessages } from "../turn/history.ts";
import { requestError } from "./errors.ts";
import type { SentPrompt } from "./types.ts";

/** Copied, because the entries go on changing, and without the providers' opaque data. */
export function transcriptOf(state: ConversationState, session: Session): Entry[] {
  if (isHidden(state, session)) return [];
  return session.transcript.map((entry) =>
    entry.type === "step"
      ? { ...entry, parts: plain(entry.parts), calls: entry.calls.map((call) => ({ ...call })), compaction: undefined }
      : { ...entry },
  );
}

export function wholeTask(state: ConversationState, session: Session, taskId: string): TaskView {
  const board = session.taskBoards.get(taskId);
  const task = board && (board.tasks.get(taskId) ?? findTask(board, taskId));
  if (!board || !task) throw requestError("not_found", `task_not_found: this session has no task "${taskId}".`);
  return taskView(task, whyIdle(state, board, task, strandedTasks(board)));
}

export function sentPrompt(state: ConversationState, session: Session, stepId: string): SentPrompt {
  const index = isHidden(state, session) ? -1 : session.history.findIndex(({ id }) => id === stepId);
  const step = session.history[index];
  const instructions = step?.type === "step" && state.instructions.get(step.instructionsId);
  if (!instructions) throw requestError("not_found", `step_not_found: this session has no step "${stepId}".`);
  const messages = toMessages(session.history.slice(0, index), step.compaction).map(
    (message): PromptMessage => (message.role === "assistant" ? { ...message, parts: plain(message.parts) } : message),
  );
  return { model: step.model, ...instructions, messages };
}

export function storedFile(state: ConversationState, path: string, version: number | undefined): StoredFile {
  const versions = state.files.get(path);
  const file = version === undefined ? versions?.at(-1) : versions?.[version - 1];
  if (!file)
    throw requestError("not_found", `file_not_found: this conversation has no such file or version of "${path}".`);
  return file;
}

function plain<Part extends object>(parts: readonly Part[]): Part[] {
  return parts.map((part) => ({ ...part, providerOptions: undefined }));
}
