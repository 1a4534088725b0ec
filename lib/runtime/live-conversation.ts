import type { Definitions, WorkerDefinition } from "../definitions/types.ts";
import type { FlowHost } from "../flows/flow.ts";
import { privateWorkerNaming } from "../flows/flow-context.ts";
import { stopConversation } from "../flows/runs.ts";
import { statusOf } from "../journal/activity.ts";
import type { JournalEvent, NewEvent } from "../journal/events.ts";
import { chatOf } from "../journal/lookup.ts";
import { reduce } from "../journal/reduce.ts";
import { isHidden } from "../journal/snapshot.ts";
import type { ConversationState, Session } from "../journal/state.ts";
import type { StepProgress } from "../models/types.ts";
import type { Blobs } from "../store/types.ts";
import type { Catalog } from "../tools/types.ts";
import type { Budget, Reservation } from "../turn/turn-host.ts";
import { Committer } from "./committer.ts";
import { Scheduler } from "./scheduler.ts";
import type { Services } from "./services.ts";

/** An aborted call ends at once, unless its model is the app's own and ignores the signal. */
const WIND_DOWN_MS = 2000;

export type LiveHooks = {
  committed(conversation: LiveConversation, events: JournalEvent[]): void;
  /** Its state in memory can no longer be trusted, and all its work has been aborted. */
  failed(conversation: LiveConversation, error: unknown): void;
};

/** The one writer of a conversation: its state in memory, its commits and the work that follows from them. */
export class LiveConversation implements FlowHost {
  readonly state: ConversationState;
  readonly inFlight: Budget = { tokens: 0, usd: 0, calls: 0 };
  /** A flow's own actions that have yet to answer, by idempotency key. */
  readonly actionsUnderWay = new Map<string, Promise<unknown>>();
  readonly blobs: Blobs;
  readonly models: FlowHost["models"];
  readonly flows: FlowHost["flows"];
  readonly programs: FlowHost["programs"];
  readonly caps: FlowHost["caps"];
  readonly taskChainLimit: number;
  readonly workerModelId: string | undefined;
  readonly #services: Services;
  readonly #committer: Committer;
  readonly #scheduler: Scheduler;

  constructor(state: ConversationState, services: Services, hooks: LiveHooks) {
    const { environment, store } = services;
    this.state = state;
    this.#services = services;
    this.blobs = store.blobs;
    this.models = environment.models;
    this.flows = environment.flows;
    this.programs = environment.programs;
    this.caps = environment.caps;
    this.taskChainLimit = environment.taskChainLimit;
    this.workerModelId = environment.workerModelId;
    this.#scheduler = new Scheduler(this, () => this.#committer.schedule());
    this.#committer = new Committer(store.journal, state.id, {
      prepare: () => this.#scheduler.settle(),
      committed: (events) => hooks.committed(this, events),
      failed: (error) => {
        this.#scheduler.stop();
        hooks.failed(this, error);
      },
    });
  }

  /** Whether dropping it now would interrupt something. */
  get busy(): boolean {
    return this.#committer.busy || this.#scheduler.busy;
  }

  /** Takes up whatever the journal says is owed. The first event fences any earlier writer before work goes on. */
  resume(shared: boolean): void {
    this.#scheduler.recover();
    if (shared || statusOf(this.state, chatOf(this.state)) === "working")
      this.emit({ type: "conversation-claimed", sessionId: this.state.id });
    this.#committer.schedule();
  }

  emit(event: NewEvent): JournalEvent {
    this.#committer.throwIfFailed();
    // The caller's object becomes the stored event: a copy of each would be a good part of a task's cost.
    const stored: JournalEvent = Object.assign(event, { seq: this.state.cursor + 1, at: Date.now() });
    try {
      reduce(this.state, stored);
    } catch (error) {
      this.#committer.fail(error);
      throw error;
    }
    this.#committer.add(stored);
    this.#scheduler.notice(stored);
    return stored;
  }

  committed(): Promise<void> {
    return this.#committer.committed();
  }

  /** Draws the consequences of all that has happened so far. */
  settle(): void {
    this.#committer.throwIfFailed();
    this.#scheduler.settle();
  }

  /** Reads the state once all its consequences are drawn, and answers once that state is durable. */
  async view<Value>(read: (state: ConversationState) => Value): Promise<Value> {
    this.settle();
    const value = read(this.state);
    await this.committed();
    return value;
  }

  /** Stops all work, and resolves once the usage of the aborted calls is durable, or they have had their time. */
  async windDown(): Promise<void> {
    const deadline = Date.now() + WIND_DOWN_MS;
    do {
      // On every pass, since a message may arrive meanwhile.
      stopConversation(this);
      this.settle();
      if (this.inFlight.calls === 0) break;
      await new Promise((resolve) => setTimeout(resolve, 5));
    } while (Date.now() < deadline);
    await this.committed();
  }

  /** Aborts its work and refuses any further event, with this error. */
  drop(reason: Error): void {
    this.#committer.fail(reason);
  }

  definitions(): Definitions {
    return this.#services.environment.definitions.current();
  }

  roster(): ReadonlyMap<string, WorkerDefinition> {
    return this.#services.rosters.current(this.state.ownerId);
  }

  catalog(): Catalog {
    return this.#services.environment.catalog.current();
  }

  budget(): Budget {
    return this.#services.environment.budget();
  }

  /** An outage of the store is no failure of the turn, which goes on from the journal. */
  reserve(usd: number | undefined, session: Session, model: string | undefined): Promise<Reservation> {
    const uncounted = (): string | undefined => (usd === undefined ? this.#refuseUnpriced(session, model) : undefined);
    return this.#services.allowances.reserve(this.state.ownerId, usd ?? 0, uncounted).catch((error: Error) => {
      this.drop(error);
      throw error;
    });
  }

  /** The owner's own choices stay usable, because a local model has no price either. */
  #refuseUnpriced(session: Session, model: string | undefined): string | undefined {
    const worker = privateWorkerNaming(this, session, model);
    if (!worker || this.models.facts(model).id === this.models.facts(undefined).id) return undefined;
    return (
      `Paused: your worker ${worker} names ${model}, which has no known price, so your monthly spending cap ` +
      "could not count it. Stop this run, give the worker another model, and ask again."
    );
  }

  showProgress(sessionId: string, progress: StepProgress | { kind: "end" }): void {
    const session = this.state.sessions.get(sessionId);
    if (session && (progress.kind === "wait" || progress.kind === "end" || !isHidden(this.state, session))) {
      this.#services.feed.announce({ news: "progress", conversationId: this.state.id, sessionId, progress });
    }
  }
}
