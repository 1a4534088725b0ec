import { randomUUID } from "node:crypto";
import type { ActionResult } from "../journal/action-schema.ts";
import { conversationIdOf, isWithin } from "../journal/lookup.ts";
import { fileSchema } from "../journal/records.ts";
import { snapshotOf } from "../journal/snapshot.ts";
import type { ConversationState, Session } from "../journal/state.ts";
import { toWire } from "../journal/wire.ts";
import type { Store } from "../store/types.ts";
import { checkFilePath, MAX_FILE_BYTES } from "../tools/file-path.ts";
import { readBytes } from "../turn/files.ts";
import type { MonthlyCapOf } from "./allowances.ts";
import { createSession } from "./create-session.ts";
import type { Environment, Log } from "./environment.ts";
import { codeOf, requestError, sessionNotFound } from "./errors.ts";
import { execute, ownSession, type Write } from "./execute.ts";
import { follow, scopeTo } from "./follow.ts";
import { Mirrors } from "./mirrors.ts";
import { alone, type LocalNode, type Placement } from "./placement.ts";
import { Projector } from "./projector.ts";
import { readEvents } from "./read-journal.ts";
import { sentPrompt, storedFile, transcriptOf, wholeTask } from "./reads.ts";
import { createServices } from "./services.ts";
import type { Caller, Runtime } from "./types.ts";
import { type CommitObserver, Writers } from "./writers.ts";

export type RuntimeOptions = {
  workspace: Environment;
  store: Store;
  log: Log;
  monthlyCapOf?: MonthlyCapOf;
  /** Sees every commit, with the state just after it or a little later. */
  observe?: CommitObserver;
  /** For several nodes. */
  place?: (node: LocalNode) => Placement;
};

export type RunningRuntime = Runtime & {
  /** Takes up the conversations that were at work when the last process ended. */
  recover(): Promise<void>;
  /** Aborts all work and ends all streams. What was under way goes on at the next `recover`. */
  close(): Promise<void>;
};

export function createRuntime({
  workspace: environment,
  store,
  log,
  monthlyCapOf,
  observe,
  place = alone,
}: RuntimeOptions): RunningRuntime {
  const services = createServices(environment, store, monthlyCapOf);
  const { feed, rosters } = services;
  const projector = new Projector(services, log);
  const writers = new Writers(services, { projector, log, observe, tenure: () => placement });
  const mirrors = new Mirrors(store.journal);
  const placement = place({ feed, writers, perform });

  /** The one door for changes from outside. */
  async function write(change: Write): Promise<ActionResult> {
    await authorise(change);
    return placement.write(change);
  }

  async function perform(change: Write): Promise<ActionResult> {
    const id = conversationIdOf(change.sessionId);
    if (change.kind === "delete") return remove(id, change.ownerId);
    // What a person has just saved must count for what they do next.
    if (change.kind === "action" && /^(run|rerunTask|addDelegate)$/.test(change.name)) {
      environment.definitions.reload();
      await rosters.refresh(change.ownerId);
    } else if (placement.shared) {
      // Their own workers may have been edited through another node.
      await rosters.refresh(change.ownerId);
    }
    return execute(await writers.open(id), change);
  }

  async function remove(id: string, ownerId: string): Promise<ActionResult> {
    // What it spent stays on the user's account. A full disk cannot record that, and must still allow the deletion.
    await writers
      .peek(id)
      ?.windDown()
      .catch(() => {});
    await projector.flush();
    await store.conversations.delete(id);
    writers.release(id, sessionNotFound(id));
    placement.vacate(id);
    mirrors.forget(id);
    feed.announce({ news: "deleted", conversationId: id });
    feed.announce({ news: "lists", ownerId });
    return { ok: true };
  }

  async function view<Value>(
    caller: Caller,
    read: (state: ConversationState, session: Session) => Value,
  ): Promise<Value> {
    const id = conversationIdOf(caller.sessionId);
    const readOwn = (state: ConversationState): Value => read(state, ownSession(state, caller));
    const live = writers.peek(id);
    try {
      if (live) return await live.view(readOwn);
    } catch (error) {
      // The commit that it waited for has failed, but what is stored can still be read.
      if (!codeOf(error)?.startsWith("store_")) throw error;
    }
    await authorise(caller);
    const state = await mirrors.read(id);
    if (!state) throw sessionNotFound(caller.sessionId);
    return readOwn(state);
  }

  /** Checks the conversation's owner without loading it. */
  async function authorise({ ownerId, sessionId }: Caller): Promise<void> {
    const id = conversationIdOf(sessionId);
    const found =
      writers.peek(id)?.state ?? (/^[0-9a-f]{24}$/.test(id) ? await store.conversations.find(id) : undefined);
    if (found?.ownerId !== ownerId) throw sessionNotFound(sessionId);
  }

  /** The ids of a session and all under it, or nothing for a whole conversation. */
  async function scopeOf(caller: Caller): Promise<Set<string> | undefined> {
    if (caller.sessionId === conversationIdOf(caller.sessionId)) return authorise(caller).then(() => undefined);
    return view(caller, (state, top) => new Set([...state.sessions.keys()].filter((id) => isWithin(state, id, top))));
  }

  return {
    async createSession(request) {
      const id = await createSession(services, request);
      feed.announce({ news: "lists", ownerId: request.ownerId });
      return { id };
    },
    act: (command) => write({ kind: "action", ...command }),
    async attach(caller, given, bytes) {
      await authorise(caller);
      const checked = checkFilePath(given);
      if (!checked.ok) throw requestError("bad_request", checked.error);
      if (bytes.length > MAX_FILE_BYTES)
        throw requestError("too_large", "file_too_large: a file can be at most 50 MB.");
      const blobId = randomUUID();
      await store.blobs.put(conversationIdOf(caller.sessionId), blobId, bytes);
      const result = await write({ kind: "attach", ...caller, path: checked.path, blobId, size: bytes.length });
      return fileSchema.parse(result.ok && result.file);
    },
    async deleteConversation(caller) {
      await authorise(caller);
      if (caller.sessionId !== conversationIdOf(caller.sessionId)) {
        throw requestError("bad_request", "not_a_conversation: only a whole conversation can be deleted.");
      }
      await write({ kind: "delete", ...caller });
    },

    snapshot: (caller) => view(caller, snapshotOf),
    transcript: (caller) => view(caller, transcriptOf),
    task: (caller, taskId) => view(caller, (state, session) => wholeTask(state, session, taskId)),
    prompt: (caller, stepId) => view(caller, (state, session) => sentPrompt(state, session, stepId)),
    async file(caller, path, version) {
      const file = await view(caller, (state) => storedFile(state, path, version));
      return { file, bytes: await readBytes(store.blobs, conversationIdOf(caller.sessionId), file) };
    },
    async events(caller, after) {
      const inScope = scopeTo(await scopeOf(caller));
      return (await readEvents(store.journal, conversationIdOf(caller.sessionId), after)).filter(inScope).map(toWire);
    },
    async follow(caller, after, signal) {
      const conversationId = conversationIdOf(caller.sessionId);
      const sessions = await scopeOf(caller);
      return follow({
        feed,
        conversationId,
        sessions,
        after,
        signal,
        read: (from, enough) => readEvents(store.journal, conversationId, from, enough),
      });
    },
    watchConversations: (ownerId, listener) => feed.watchLists(ownerId, listener),
    roster: async (ownerId) => [...(await rosters.refresh(ownerId)).values()],

    recover: async () => placement.recover(await store.conversations.unfinished()),
    async close() {
      feed.close();
      await placement.close(() => writers.close());
    },
  };
}
