import { matchName } from "../board/assignee.ts";
import { recentLines } from "../delegation/assignment.ts";
import { delegationOf, type Teammate } from "../delegation/delegates.ts";
import { keepInFrame } from "../delegation/frame.ts";
import { rosterLines } from "../delegation/guidance.ts";
import { isRequest, startsTurn } from "../journal/lookup.ts";
import { textOf } from "../journal/reply.ts";
import type { InputEntry } from "../journal/state.ts";
import { callModel } from "../turn/call-model.ts";
import { excerpt } from "../turn/excerpt.ts";
import type { FlowContext } from "./flow.ts";
import { chatAbove, deliver, postTakers } from "./posts.ts";

type Choice = { to: string[]; why: string };

/** A task is worked, never passed on. */
export function hasFixedRouting({ worker, engine: { session } }: FlowContext): boolean {
  return worker.routing !== "judgment" && session.kind !== "task";
}

/** Passes a message on by a coordinator's fixed routing. False leaves it to the coordinator's own model. */
export async function routePost(context: FlowContext, signal: AbortSignal): Promise<boolean> {
  const { routing } = context.worker;
  const { host, session } = context.engine;
  const cause = session.turn?.heard.find(startsTurn);
  if (!hasFixedRouting(context) || !cause || !isRequest(cause)) return false;
  // A turn that resumes after best-fit left the message to it does not choose again.
  const record = session.transcript.findLast((entry) => entry.type === "note" && entry.tone === "routing");
  if (Number(record?.id) > Number(session.turn?.id)) return false;

  const takers = postTakers(host, session, cause);
  if (takers.length === 0) {
    const text = `Nobody took this: ${session.worker} has no delegate that can take a post here.`;
    host.emit({ type: "note-added", sessionId: chatAbove(host, session).id, tone: "error", text });
    return true;
  }
  const choice = routing === "best-fit" ? await bestFit(context, cause, takers, signal) : inOrder(context, takers);
  if (!choice || signal.aborted) return false;
  const why = cause.round ? `Round ${cause.round.number}: ${choice.why}` : choice.why;
  deliver(host, session, { to: choice.to, cause, routing, why });
  return choice.to.length > 0 || cause.round !== undefined;
}

function inOrder({ worker, engine: { host, session } }: FlowContext, takers: Teammate[]): Choice {
  const names = takers.map(({ name }) => name);
  if (worker.routing === "everyone") return { to: names, why: `Sent to everyone: ${names.join(", ")}.` };
  const listed = delegationOf(host, session).delegates.map((delegate) => delegate.worker);
  const after = listed.slice(listed.indexOf(session.lastRouted ?? "") + 1);
  const to = [...after, ...listed].filter((name) => names.includes(name)).slice(0, 1);
  return { to, why: `Sent to ${to.join()}, whose turn it is.` };
}

/** Nothing when the run paused or the turn was stopped before the model chose. */
async function bestFit(
  { worker, engine: { host, session } }: FlowContext,
  cause: InputEntry,
  takers: Teammate[],
  signal: AbortSignal,
): Promise<Choice | undefined> {
  const system = [
    "You route a message to the one teammate best placed to answer it.",
    worker.instructions &&
      `The coordinator's instructions, of which only advice on routing is for you:\n${worker.instructions}`,
    `Teammates:\n${rosterLines(takers)}`,
    'Reply with that teammate\'s name and nothing else, or with "none" if no one fits. Do not answer the message.',
  ]
    .filter(Boolean)
    .join("\n\n");
  const chat = recentLines(session, 2000, cause.id);
  const text = `${chat && `<chat>\n${chat}\n</chat>\n\n`}<message>\n${keepInFrame(excerpt(cause.text, 8000))}\n</message>`;
  const call = {
    model: worker.model,
    system,
    messages: [{ role: "user" as const, text }],
    tools: [],
    signal,
    live: false,
  };
  const result = await callModel(host, session, { ...call, size: system.length + text.length });
  if (!result) return undefined;
  host.emit({ type: "usage-recorded", sessionId: session.id, usage: result.usage });

  const names = takers.map(({ name }) => name);
  const picked = result.ok ? namedIn(textOf(result.parts), names) : undefined;
  if (picked) return { to: [picked], why: `Sent to ${picked}, the best fit.` };
  const miss = result.ok ? "No delegate was a clear fit" : `Choosing a delegate failed (${result.message})`;
  const { fallback } = delegationOf(host, session);
  if (fallback && names.includes(fallback))
    return { to: [fallback], why: `${miss}, so it went to the fallback, ${fallback}.` };
  return { to: [], why: cause.round ? `${miss}.` : `${miss}, so ${worker.id} answers.` };
}

/** The one name that a reply gives, even with words around it. */
function namedIn(reply: string, names: string[]): string | undefined {
  const words = reply.match(/[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*/gu) ?? [];
  const found = new Set(words.flatMap((word) => matchName(names, word) ?? []));
  return matchName(names, reply) ?? (found.size === 1 ? [...found][0] : undefined);
}
