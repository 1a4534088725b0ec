import { onTestFinished } from "vitest";
import { openStore, type PrismaStore } from "../../lib/store/open-store.ts";
import type { ConversationSummary, MessageRow, Projection, StoreLocation } from "../../lib/store/types.ts";

/** A store that is closed when the test ends. */
export async function openForTest(location: StoreLocation): Promise<PrismaStore> {
  const store = await openStore(location);
  onTestFinished(store.close);
  return store;
}

export function summary(id: string, fields: Partial<ConversationSummary> = {}): ConversationSummary {
  const at = 1_800_000_000_123;
  return {
    id,
    ownerId: "owner",
    worker: "lead",
    title: id,
    status: "idle",
    inbox: [],
    createdAt: at,
    updatedAt: at,
    ...fields,
  };
}

export function projection(
  conversation: ConversationSummary,
  cursor: number,
  rows: Partial<Projection> = {},
): Projection {
  return { conversation, cursor, sessions: [], messages: [], boards: [], tasks: [], spend: [], ...rows };
}

export function message(id: string, text: string): MessageRow {
  return { id, sessionId: "chat", role: "user", author: "owner", text, at: 1 };
}

/** The events numbered `first` to `last`. */
export function events(first: number, last = first, text = "event"): { seq: number; text: string }[] {
  return Array.from({ length: last - first + 1 }, (_, index) => ({ seq: first + index, text }));
}
