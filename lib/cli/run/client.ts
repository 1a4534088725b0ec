import type { ActionResult } from "../../journal/action-schema.ts";
import type { Snapshot } from "../../journal/snapshot.ts";
import type { Update } from "../../runtime/types.ts";

/** What a run needs of the engine, as the owner, whether a server has it or this process does. */
export interface Client {
  /** The address of the app, when a server is running. */
  url?: string;
  createSession(worker: string | undefined): Promise<string>;
  /** Resolves to the path that the file was stored under. */
  attach(sessionId: string, path: string, bytes: Uint8Array): Promise<string>;
  act(sessionId: string, name: string, input?: object): Promise<ActionResult>;
  snapshot(sessionId: string): Promise<Snapshot>;
  /** From the first event on, until the signal aborts. */
  follow(sessionId: string, signal: AbortSignal): AsyncIterable<Update>;
  download(sessionId: string, path: string): Promise<Uint8Array>;
  close(): Promise<void>;
}
