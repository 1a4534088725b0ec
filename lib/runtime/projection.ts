import { firstWords, type Task, taskAt, titleOf } from "../board/board.ts";
import { statusOf } from "../journal/activity.ts";
import type { JournalEvent } from "../journal/events.ts";
import { boardAt, chatOf, sessionAt } from "../journal/lookup.ts";
import { needsOf } from "../journal/needs.ts";
import { messageOf } from "../journal/snapshot.ts";
import type { ConversationState } from "../journal/state.ts";
import { tokensOf } from "../journal/usage.ts";
import type { ConversationSummary, MessageRow, Projection, SessionRow } from "../store/types.ts";

export function summaryOf(state: ConversationState): ConversationSummary {
  const { id, ownerId, title, createdAt, updatedAt } = state;
  const chat = chatOf(state);
  const inbox = needsOf(state).map(({ kind, sessionId, text }) => ({ kind, sessionId, text: firstWords(text, 300) }));
  return { id, ownerId, worker: chat.worker, title, status: statusOf(state, chat), inbox, createdAt, updatedAt };
}

/** The rows that a run of events has made out of date. */
export class StaleRows {
  readonly #sessions = new Set<string>();
  readonly #boards = new Set<string>();
  readonly #tasks = new Map<Task, string>();
  /** The rows reflect the events up to this one. */
  readonly #cursor: number;

  constructor(cursor: number) {
    this.#cursor = cursor;
  }

  mark(state: ConversationState, events: readonly JournalEvent[]): void {
    for (const event of events) {
      if (event.type === "task-change")
        this.#tasks.set(taskAt(boardAt(state, event.boardId), event.taskId), event.boardId);
      else if (event.type === "board-opened") this.#boards.add(event.boardId);
      else if (event.type === "session-opened" || event.type === "conversation-opened")
        this.#sessions.add(event.sessionId);
    }
  }

  /** The rows as they stand in the state, and a cursor that claims no more than the events that were marked. */
  rows(state: ConversationState, cursor: number): Projection {
    return {
      conversation: summaryOf(state),
      cursor,
      sessions: Array.from(this.#sessions, (id): SessionRow => {
        const { kind, worker, parentId } = sessionAt(state, id);
        return { id, kind, worker, parentId };
      }),
      messages: this.#newMessages(state),
      boards: Array.from(this.#boards, (id) => ({
        id,
        sessionId: boardAt(state, id).sessionId,
        kind: boardAt(state, id).kind,
      })),
      tasks: Array.from(this.#tasks, ([task, boardId]) => ({
        boardId,
        id: task.id,
        title: titleOf(task),
        status: task.status,
        assignee: task.assignee,
      })),
      spend: Array.from(state.spendByMonth, ([month, usage]) => ({ month, usd: usage.usd, tokens: tokensOf(usage) })),
    };
  }

  /** Search covers the chat, which is what a person remembers having read. */
  #newMessages(state: ConversationState): MessageRow[] {
    const chat = chatOf(state);
    const first = chat.transcript.findLastIndex((entry) => Number(entry.id) <= this.#cursor) + 1;
    return chat.transcript.slice(first).flatMap((entry) => {
      const message = messageOf(chat, entry);
      return message ? [{ ...message, sessionId: chat.id, at: entry.at }] : [];
    });
  }
}
