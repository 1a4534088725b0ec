import type { WorkerDefinition } from "../definitions/types.ts";
import type { ActionResult } from "../journal/action-schema.ts";
import type { JournalEvent } from "../journal/events.ts";
import type { StoredFile } from "../journal/records.ts";
import type { Snapshot, TaskView } from "../journal/snapshot.ts";
import type { Entry } from "../journal/state.ts";
import type { Progress } from "../journal/wire.ts";
import type { PromptMessage } from "../models/types.ts";

/** The `code` of an error that a runtime call rejects with. Another user's session is `not_found`. */
export type RequestErrorCode = "bad_request" | "not_found" | "too_large";

export type Caller = { ownerId: string; sessionId: string };
type Command = Caller & { name: string; input: unknown; idempotencyKey?: string };

/** Committed events in order, in their wire form, or a step in flight. */
export type Update = { events: JournalEvent[] } | { progress: Progress };

/** What a step was sent, rebuilt from the journal. Images are left out. */
export type SentPrompt = {
  model: string;
  system: string;
  tools: { name: string; description: string; inputSchema: unknown }[];
  messages: PromptMessage[];
};

/** Every call but `createSession` is about one session, and answers only with what is committed. */
export interface Runtime {
  /** With no `worker`, the chat opens with `coordinator`, or else the first on the roster. */
  createSession(request: {
    ownerId: string;
    worker?: string;
    state?: Record<string, unknown>;
    idempotencyKey?: string;
  }): Promise<{ id: string }>;
  act(command: Command): Promise<ActionResult>;
  attach(caller: Caller, path: string, bytes: Uint8Array): Promise<StoredFile>;
  deleteConversation(caller: Caller): Promise<void>;

  snapshot(caller: Caller): Promise<Snapshot>;
  /** The events of the session and all under it after number `after`, in their wire form. */
  events(caller: Caller, after: number): Promise<JournalEvent[]>;
  /**
   * Rejects if the session is not the caller's. Otherwise gives `events`, then what follows, until the signal aborts or
   * the conversation is deleted. A reader that falls behind holds no backlog: it catches up from the journal.
   */
  follow(caller: Caller, after: number, signal: AbortSignal): Promise<AsyncIterable<Update>>;
  /** The session's entries, whole. */
  transcript(caller: Caller): Promise<Entry[]>;
  /** A task of one of the session's boards, whole. */
  task(caller: Caller, taskId: string): Promise<TaskView>;
  prompt(caller: Caller, stepId: string): Promise<SentPrompt>;
  /** The newest version unless one is named. */
  file(caller: Caller, path: string, version?: number): Promise<{ file: StoredFile; bytes: Uint8Array }>;

  /** Calls back after a change to this user's list of conversations or inbox is readable. Returns how to stop. */
  watchConversations(ownerId: string, listener: () => void): () => void;
  /** The workers on disk and this user's own. */
  roster(ownerId: string): Promise<WorkerDefinition[]>;
}
