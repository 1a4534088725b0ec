/** The store keeps events as JSON and reads nothing of them but their number, which counts from 1 with no gaps. */
export type Numbered = { seq: number };

/**
 * `fenced`: those numbers are taken, or the conversation is gone, so this writer is stale. `full`: the disk is full.
 * `unavailable`: the database cannot be reached, and the write may or may not have happened.
 */
export type StoreErrorCode = "store_fenced" | "store_full" | "store_unavailable";

/**
 * Why a store is not opened, restored or moved. `in_use`: another process has the SQLite file. `newer`: a later build
 * has migrated it. `foreign`: it is not Musterboard's. `occupied`: there is data in the way. `missing`: there is none to copy.
 */
export type StoreOpenErrorCode = "store_in_use" | "store_newer" | "store_foreign" | "store_occupied" | "store_missing";

/** SQLite in `dataDir`, unless `databaseUrl` names a PostgreSQL database. */
export type StoreLocation = { dataDir: string; databaseUrl?: string };

export interface Journal {
  /** All or nothing, and fsynced before it resolves. Rejects with an error whose `code` is a `StoreErrorCode`. */
  append(conversationId: string, events: readonly Numbered[]): Promise<void>;
  /** The events after number `after`, in order. It may stop at the end of an append, once it has `enough`. */
  read(conversationId: string, after?: number, enough?: number): Promise<unknown[]>;
}

export interface Blobs {
  put(conversationId: string, blobId: string, bytes: Uint8Array): Promise<void>;
  get(conversationId: string, blobId: string): Promise<Uint8Array | undefined>;
}

/** Something that only a person can move on. */
export type InboxItem = { kind: "question" | "approval" | "review" | "pause"; sessionId: string; text: string };

export type ConversationSummary = {
  id: string;
  ownerId: string;
  worker: string;
  title: string;
  status: "working" | "waiting" | "idle";
  inbox: InboxItem[];
  createdAt: number;
  updatedAt: number;
};

export type SessionRow = { id: string; kind: string; worker: string; parentId?: string };
export type MessageRow = { id: string; sessionId: string; role: string; author: string; text: string; at: number };
type BoardRow = { id: string; sessionId: string; kind: string };
type TaskRow = { boardId: string; id: string; title: string; status: string; assignee?: string };
/** A conversation's whole spending in one month (`2027-01`, UTC). It outlives the conversation. */
export type SpendRow = { month: string; usd: number; tokens: number };

/** The rows that changed, as they stand after event `cursor`. Writing one twice is harmless. */
export type Projection = {
  conversation: ConversationSummary;
  cursor: number;
  sessions: SessionRow[];
  messages: MessageRow[];
  boards: BoardRow[];
  tasks: TaskRow[];
  spend: SpendRow[];
};

/** For the next page, give the last row's `updatedAt` as `before` and its id as `beforeId`, which settles ties. */
export type ConversationQuery = { ownerId: string; search?: string; before?: number; beforeId?: string; limit: number };

export interface Conversations {
  /** Stores the row and its first events together. Resolves to false when the id is taken. */
  create(conversation: ConversationSummary, events: readonly Numbered[]): Promise<boolean>;
  /** `cursor` is the last event that the rows reflect. */
  find(id: string): Promise<(ConversationSummary & { cursor: number }) | undefined>;
  /** Newest `updatedAt` first. `search` looks in titles and messages, and `match` is the text around a hit. */
  list(query: ConversationQuery): Promise<(ConversationSummary & { match?: string })[]>;
  /** This user's conversations with something in their inbox. */
  waiting(ownerId: string): Promise<ConversationSummary[]>;
  /** Ids of those that are working, or whose journal is ahead of their rows. */
  unfinished(): Promise<string[]>;
  /** Ignores a projection older than the stored one, and one of a deleted conversation. */
  project(projections: readonly Projection[]): Promise<void>;
  /** Removes the journal, rows and files for good. */
  delete(id: string): Promise<void>;
  spent(ownerId: string, month: string): Promise<{ usd: number; tokens: number }>;
}

/** A user's own workers, each kept as the text of a WORKER.md. */
export interface PrivateWorkers {
  list(ownerId: string): Promise<{ id: string; source: string }[]>;
  save(ownerId: string, id: string, source: string): Promise<void>;
  delete(ownerId: string, id: string): Promise<void>;
}

export interface Store {
  journal: Journal;
  blobs: Blobs;
  conversations: Conversations;
  privateWorkers: PrivateWorkers;
  close(): Promise<void>;
}
