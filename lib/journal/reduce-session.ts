import type { EventOf, JournalEvent } from "./events.ts";
import { openRun, postCause, sessionAt } from "./lookup.ts";
import { type ConversationState, emptySession, type InputEntry, type NoteEntry, type Session } from "./state.ts";

export function reduceSession(state: ConversationState, event: JournalEvent): void {
  if (event.type === "session-opened") {
    open(state, event);
    return;
  }
  const session = sessionAt(state, event.sessionId);
  switch (event.type) {
    case "delegates-changed":
      session.delegation = { delegates: event.delegates, fallback: event.fallback };
      break;
    case "input-queued": {
      const entry: InputEntry = { type: "input", id: String(event.seq), at: event.at, ...event.input };
      session.inbox.push(entry);
      session.transcript.push(entry);
      if (entry.kind === "message") session.review = entry.review ?? false;
      break;
    }
    case "inputs-heard":
      hear(state, session, event);
      break;
    case "inputs-dropped": {
      const dropped = new Set(event.ids);
      session.inbox = session.inbox.filter((input) => !dropped.has(input.id));
      break;
    }
    case "note-added":
      addNote(session, event, event.tone, event.text);
      break;
    case "post-routed":
      route(session, event);
      break;
    case "post-answered": {
      const post = session.posts.get(event.postId);
      post?.awaiting.delete(event.from);
      if (event.answer) post?.answers.push({ author: sessionAt(state, event.from).worker, text: event.answer });
      break;
    }
    case "post-closed":
      session.posts.delete(event.postId);
      break;
  }
}

export function addNote(session: Session, event: JournalEvent, tone: NoteEntry["tone"], text: string): void {
  session.transcript.push({ type: "note", id: String(event.seq), at: event.at, tone, text });
}

function open(state: ConversationState, event: EventOf<"session-opened">): void {
  const parent = sessionAt(state, event.parentId);
  const session = emptySession(event.sessionId, event.kind, event.worker);
  session.parentId = parent.id;
  session.agent = event.agent;
  session.depth = parent.depth + (event.kind === "task" ? 1 : 0);
  session.postDepth = parent.postDepth + (event.kind === "post" ? 1 : 0);
  session.chain = parent.chain;
  state.sessions.set(session.id, session);
  if (event.kind === "post") parent.postSessions.set(event.worker, session.id);
}

function hear(state: ConversationState, session: Session, event: EventOf<"inputs-heard">): void {
  const unheard = new Map(session.inbox.map((input) => [input.id, input]));
  const { turn } = session;
  for (const { id, prompt } of event.heard) {
    const input = unheard.get(id);
    if (!input) continue;
    unheard.delete(id);
    if (prompt !== undefined) input.prompt = prompt;
    session.history.push(input);
    turn?.heard.push(input);
    if (turn && (input.kind === "message" || input.exempt) && openRun(state)?.pause) {
      turn.exempt = true;
      turn.exemptCalls = 0;
    }
  }
  session.inbox = [...unheard.values()];
  if (turn) state.waits.delete(turn.id);
}

function route(session: Session, event: EventOf<"post-routed">): void {
  addNote(session, event, "routing", event.why);
  const { turn } = session;
  const cause = turn && postCause(turn);
  if (!turn || !cause || event.to.length === 0) return;
  const post = session.posts.get(turn.id) ?? { id: turn.id, at: event.at, cause, awaiting: new Set(), answers: [] };
  session.posts.set(post.id, post);
  for (const { worker, sessionId } of event.to) {
    post.awaiting.add(sessionId);
    session.lastRouted = worker;
  }
}
