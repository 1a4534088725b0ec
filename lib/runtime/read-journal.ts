import { type JournalEvent, parseEvent } from "../journal/events.ts";
import type { Journal } from "../store/types.ts";

export async function readEvents(
  journal: Journal,
  conversationId: string,
  after = 0,
  enough?: number,
): Promise<JournalEvent[]> {
  return (await journal.read(conversationId, after, enough)).map(parseEvent);
}
