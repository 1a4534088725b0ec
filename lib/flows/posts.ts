import { recentLines } from "../delegation/assignment.ts";
import { delegatesTaking, type Teammate } from "../delegation/delegates.ts";
import { openSession, queueInput } from "../delegation/emit.ts";
import { keepInFrame } from "../delegation/frame.ts";
import { parentOf } from "../journal/lookup.ts";
import { ENGINE, type Input } from "../journal/records.ts";
import type { InputEntry, Post, Session, Turn } from "../journal/state.ts";
import { excerpt, fairLimit, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import { replyOf } from "../turn/run-turn.ts";
import type { FlowHost } from "./flow.ts";

const MAX_POST_DEPTH = 5;
/** Fixed routings call no model, so no budget would stop coordinators that all post to each other. */
const MAX_POST_SESSIONS = 1000;
const ROUND_MS = 5 * 60_000;
const RECENT_CHAT = 6000;

/** Who could be sent this input. An answer never goes back to its author. */
export function postTakers(host: FlowHost, session: Session, cause: Input): Teammate[] {
  if (session.postDepth >= MAX_POST_DEPTH) return [];
  const full = host.state.sessions.size > MAX_POST_SESSIONS && countPostSessions(host) >= MAX_POST_SESSIONS;
  return delegatesTaking(host, session, "posts")
    .filter(({ name }) => !full || session.postSessions.has(name))
    .filter(({ name }) => cause.round?.answers.some(({ author }) => author !== name) ?? true);
}

function countPostSessions({ state }: FlowHost): number {
  return [...state.sessions.values()].filter(({ kind }) => kind === "post").length;
}

export type Delivery = { to: string[]; cause: InputEntry; routing: string; why: string; message?: string };

/** Sends the open turn's post to each delegate's post session, and records why for the user. */
export function deliver(host: FlowHost, session: Session, { to, cause, routing, why, message }: Delivery): void {
  const targets = to.map((worker) => ({
    worker,
    sessionId: session.postSessions.get(worker) ?? openSession(host, session, { kind: "post", worker }).id,
  }));
  host.emit({ type: "post-routed", sessionId: session.id, routing, to: targets, why });
  const chat = recentLines(chatAbove(host, session), RECENT_CHAT, message === undefined ? cause.id : undefined);
  for (const { worker, sessionId } of targets) {
    const others = cause.round?.answers.filter(({ author }) => author !== worker);
    const again = `${quote(cause.round?.question, others ?? [])}\n\nAdd to these answers or correct them. Do not repeat them.`;
    const text = message ?? (others ? again : cause.text);
    const attached = cause.files?.length ? `\n\n[Attached files: ${cause.files.join(", ")}]` : "";
    const prompt = `${chat && `<chat>\n${chat}\n</chat>\n\n`}${text}${attached}`;
    queueInput(host, sessionId, {
      kind: "post",
      author: session.worker,
      text,
      prompt,
      files: cause.files,
      postId: session.turn?.id,
      exempt: session.turn?.exempt || undefined,
    });
  }
}

/** At the end of a turn that heard a post: lands its reply in the chat, unless the turn passed the post on. */
export function answerPost(host: FlowHost, session: Session, turn: Turn): void {
  const cause = turn.heard.find((input) => input.postId !== undefined);
  if (!cause || session.posts.has(turn.id)) return;
  const text = turn.outcome === "completed" ? replyOf(turn) : "";
  for (let above = parentOf(host.state, session); above && text; above = postedBy(host, above)) {
    const prompt = `[${session.worker} answered]\n${excerpt(text, OUTPUT_BUDGET / 4)}`;
    queueInput(host, above.id, { kind: "answer", author: session.worker, text, prompt });
  }
  if (turn.error) {
    const note = `${session.worker} could not answer: ${turn.error}`;
    host.emit({ type: "note-added", sessionId: chatAbove(host, session).id, tone: "error", text: note });
  }
  reportAnswer(host, session, cause, text || joined(cause.round?.answers ?? []));
}

/** Closes the posts that all have answered or whose time is up. Gives when the next would run out. */
export function closePosts(host: FlowHost, session: Session): number | undefined {
  let next: number | undefined;
  for (const post of [...session.posts.values()]) {
    if (post.id === session.turn?.id) continue;
    const deadline = post.at + ROUND_MS;
    if (post.awaiting.size > 0 && Date.now() < deadline) next = Math.min(next ?? deadline, deadline);
    else closePost(host, session, post);
  }
  return next;
}

function closePost(host: FlowHost, session: Session, { id, cause, answers }: Post): void {
  host.emit({ type: "post-closed", sessionId: session.id, postId: id });
  const number = (cause.round?.number ?? 0) + 1;
  const question = cause.round?.question ?? excerpt(cause.text, RECENT_CHAT);
  const text = `Round ${number}: these answers can go out again, to a delegate who did not write them.\n\n${quote(question, answers)}`;
  const round: Input = {
    kind: "round",
    author: ENGINE,
    text,
    postId: cause.postId,
    prompt: `${text}\n\nThe user has read them. If a delegate could add to them or correct them, call handOff and say what to check. Otherwise close in one line.`,
    round: { number, question, answers: [...answers] },
  };
  const goesOn =
    number <= (host.roster().get(session.worker)?.rounds ?? 0) && postTakers(host, session, round).length > 0;
  if (goesOn) queueInput(host, session.id, round);
  else reportAnswer(host, session, cause, joined(answers));
}

function reportAnswer(host: FlowHost, session: Session, { postId }: InputEntry, answer: string): void {
  if (postId === undefined || session.parentId === undefined) return;
  host.emit({
    type: "post-answered",
    sessionId: session.parentId,
    postId,
    from: session.id,
    answer: answer || undefined,
  });
}

/** The session in which the first post of this chain began. */
export function chatAbove(host: FlowHost, session: Session): Session {
  const above = postedBy(host, session);
  return above ? chatAbove(host, above) : session;
}

function postedBy(host: FlowHost, session: Session): Session | undefined {
  return session.kind === "post" ? parentOf(host.state, session) : undefined;
}

function joined(answers: Post["answers"]): string {
  return answers.map(({ text }) => text).join("\n\n");
}

function quote(question: string | undefined, answers: Post["answers"]): string {
  const limit = fairLimit(
    answers.map(({ text }) => text.length),
    OUTPUT_BUDGET,
  );
  const quoted = answers.map(
    ({ author, text }) => `<answer from="${author}">\n${keepInFrame(excerpt(text, limit))}\n</answer>`,
  );
  return [`<question>\n${keepInFrame(question ?? "")}\n</question>`, ...quoted].join("\n");
}
