import type { JournalEvent, NewEvent } from "../journal/events.ts";
import type { ConversationState, Session } from "../journal/state.ts";
import type { Models, StepProgress } from "../models/types.ts";
import type { Blobs } from "../store/types.ts";
import type { Catalog } from "../tools/types.ts";

export type Budget = { tokens: number; usd: number; calls: number };

/** Either why a user may spend no more this month, or how to replace the estimate with the real cost. */
export type Reservation = { refusal: string } | { settle(usd: number): void };

/** What a turn needs of the conversation that it runs in. */
export interface TurnHost {
  readonly state: ConversationState;
  /** Changes the state at once. All that is emitted before the event loop turns is one commit. */
  emit(event: NewEvent): JournalEvent;
  /** Resolves once everything emitted so far is durable. Nothing may leave the process before that. */
  committed(): Promise<void>;

  readonly models: Models;
  readonly blobs: Blobs;
  catalog(): Catalog;
  budget(): Budget;
  /** Estimates for the model calls that are under way. */
  readonly inFlight: Budget;
  /** `usd` is nothing when the model has no known price. */
  reserve(usd: number | undefined, session: Session, model: string | undefined): Promise<Reservation>;
  /** Shows a step as it streams. `end` takes it down. */
  showProgress(sessionId: string, progress: StepProgress | { kind: "end" }): void;
}
