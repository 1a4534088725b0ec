import type { Conversation } from "./generated/sqlite/client.ts";
import { searchable, storable } from "./text.ts";
import type { ConversationSummary, InboxItem } from "./types.ts";

export type ConversationRow = Conversation;

export function toRow(summary: ConversationSummary, cursor: number): ConversationRow {
  const { id, ownerId, worker, title, status, inbox, createdAt, updatedAt } = summary;
  return {
    id,
    ownerId,
    worker: storable(worker),
    status,
    cursor,
    createdAt,
    updatedAt,
    inboxSize: inbox.length,
    searchText: searchable(title),
    title: storable(title),
    inbox: JSON.stringify(inbox),
  };
}

export function toSummary(row: ConversationRow): ConversationSummary {
  const { id, ownerId, worker, title, createdAt, updatedAt } = row;
  const status = row.status as ConversationSummary["status"];
  return { id, ownerId, worker, title, status, inbox: JSON.parse(row.inbox) as InboxItem[], createdAt, updatedAt };
}
