import type { Update } from "@/lib/runtime/types.ts";

/** What `/api/stream` sends. `list` comes first, and again whenever the conversations or the inbox have changed. */
export type StreamMessage =
  | { kind: "update"; id: string; update: Update }
  | { kind: "gone"; id: string }
  | { kind: "list" }
  | { kind: "heartbeat" };

export const HEARTBEAT_MS = 15_000;

/** The last event that a reader has of each conversation. */
export type Cursors = Map<string, number>;
