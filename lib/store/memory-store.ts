import { type ConversationRow, toRow, toSummary } from "./conversation-row.ts";
import { fenced } from "./errors.ts";
import { excerpt, searchable, searchTerm, storable } from "./text.ts";
import type { Conversations, MessageRow, Numbered, PrivateWorkers, SpendRow, Store } from "./types.ts";

type Spending = Map<string, SpendRow>;

type Entry = {
  row: ConversationRow;
  /** As JSON, so that what is read back is a copy and has the shape that a database would give. */
  events: string[];
  messages: Map<string, MessageRow>;
  blobs: Map<string, Uint8Array>;
  spend: Spending;
};

function serialised(events: readonly Numbered[]): string[] {
  return events.map((event) => JSON.stringify(event));
}

function memoryConversations(entries: Map<string, Entry>): Conversations {
  const ledger: { ownerId: string; spend: Spending }[] = [];
  const newestFirst = (ownerId: string): Entry[] =>
    [...entries.values()]
      .filter(({ row }) => row.ownerId === ownerId)
      .sort((a, b) => b.row.updatedAt - a.row.updatedAt || (a.row.id < b.row.id ? 1 : -1));
  return {
    async create(conversation, events) {
      if (entries.has(conversation.id)) return false;
      const spend: Spending = new Map();
      const row = toRow(conversation, 0);
      entries.set(row.id, { row, events: serialised(events), messages: new Map(), blobs: new Map(), spend });
      ledger.push({ ownerId: row.ownerId, spend });
      return true;
    },
    async find(id) {
      const row = entries.get(id)?.row;
      return row && { ...toSummary(row), cursor: row.cursor };
    },
    async list({ ownerId, search, before = Number.POSITIVE_INFINITY, beforeId = "", limit }) {
      const term = searchTerm(search);
      return newestFirst(ownerId)
        .filter(({ row }) => row.updatedAt < before || (row.updatedAt === before && row.id < beforeId))
        .flatMap(({ row, messages }) => {
          if (!term) return toSummary(row);
          const texts = [...[...messages.values()].map((message) => message.text), row.title];
          const hit = texts.find((text) => searchable(text).includes(term));
          return hit === undefined ? [] : { ...toSummary(row), match: excerpt(hit, term) };
        })
        .slice(0, limit);
    },
    waiting: async (ownerId) => newestFirst(ownerId).flatMap(({ row }) => (row.inboxSize > 0 ? toSummary(row) : [])),
    unfinished: async () =>
      [...entries.values()]
        .filter(({ row, events }) => row.status === "working" || row.cursor < events.length)
        .map(({ row }) => row.id),
    async project(projections) {
      for (const { conversation, cursor, messages, spend } of projections.toSorted((a, b) => a.cursor - b.cursor)) {
        const entry = entries.get(conversation.id);
        if (!entry || cursor < entry.row.cursor) continue;
        entry.row = toRow(conversation, cursor);
        for (const message of messages) entry.messages.set(`${message.sessionId}\0${message.id}`, { ...message });
        for (const month of spend) entry.spend.set(month.month, { ...month });
      }
    },
    delete: async (id) => void entries.delete(id),
    async spent(ownerId, month) {
      const sum = { usd: 0, tokens: 0 };
      for (const { spend } of ledger.filter((line) => line.ownerId === ownerId)) {
        sum.usd += spend.get(month)?.usd ?? 0;
        sum.tokens += spend.get(month)?.tokens ?? 0;
      }
      return sum;
    },
  };
}

function memoryWorkers(): PrivateWorkers {
  const owners = new Map<string, Map<string, string>>();
  return {
    list: async (ownerId) =>
      [...(owners.get(ownerId) ?? [])].map(([id, source]) => ({ id, source })).sort((a, b) => (a.id < b.id ? -1 : 1)),
    async save(ownerId, id, source) {
      owners.set(ownerId, (owners.get(ownerId) ?? new Map<string, string>()).set(id, storable(source)));
    },
    delete: async (ownerId, id) => void owners.get(ownerId)?.delete(id),
  };
}

/** The store's contract with nothing on disk, for the library and for simulations. */
export function createMemoryStore(): Store {
  const entries = new Map<string, Entry>();
  return {
    journal: {
      async append(conversationId, events) {
        if (events.length === 0) return;
        const stored = entries.get(conversationId)?.events;
        if (!stored || events[0]?.seq !== stored.length + 1) throw fenced(conversationId);
        for (const event of serialised(events)) stored.push(event);
      },
      read: async (conversationId, after = 0) =>
        (entries.get(conversationId)?.events ?? [])
          .slice(Math.max(0, after))
          .map((event): unknown => JSON.parse(event)),
    },
    blobs: {
      async put(conversationId, blobId, bytes) {
        const entry = entries.get(conversationId);
        if (!entry) throw fenced(conversationId);
        entry.blobs.set(blobId, new Uint8Array(bytes));
      },
      get: async (conversationId, blobId) => entries.get(conversationId)?.blobs.get(blobId)?.slice(),
    },
    conversations: memoryConversations(entries),
    privateWorkers: memoryWorkers(),
    close: async () => {},
  };
}
