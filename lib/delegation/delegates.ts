import { matchName } from "../board/assignee.ts";
import type { WorkerDefinition } from "../definitions/types.ts";
import type { ActionResult, Refusal } from "../journal/action-schema.ts";
import type { Delegate } from "../journal/records.ts";
import type { Session, Turn } from "../journal/state.ts";
import type { BoardHost } from "./board-host.ts";

const MAX_DELEGATES = 25;

type Delegation = NonNullable<Session["delegation"]>;
export type Teammate = { name: string; description: string };

const pinned = new WeakMap<Turn, WorkerDefinition>();

/** A turn keeps the file that it began with, so an edit applies from the next one. An agent has none. */
export function workerOf(host: BoardHost, { kind, worker: id, turn }: Session): WorkerDefinition | undefined {
  if (kind === "agent") return undefined;
  const worker = (turn && pinned.get(turn)) ?? host.roster().get(id);
  if (turn && worker) pinned.set(turn, worker);
  return worker;
}

/** The session's own list once it has been changed, and until then the worker's. */
export function delegationOf(host: BoardHost, session: Session): Delegation {
  if (session.delegation) return session.delegation;
  const worker = workerOf(host, session);
  return { delegates: worker?.delegates.map((id) => ({ worker: id })) ?? [], fallback: worker?.fallback ?? null };
}

/** Why a delegate cannot be handed this kind of work, or nothing when it can. */
export function whyUnavailable(worker: WorkerDefinition | undefined, work: "tasks" | "posts"): string | undefined {
  if (!worker) return "is not on the roster";
  return worker.takes === work || worker.takes === "both" ? undefined : `takes ${worker.takes} only`;
}

export function delegatesTaking(host: BoardHost, session: Session, work: "tasks" | "posts"): Teammate[] {
  const roster = host.roster();
  return delegationOf(host, session).delegates.flatMap(({ worker: name, note }) => {
    const worker = roster.get(name);
    return worker && !whyUnavailable(worker, work) ? [{ name, description: note ?? worker.description }] : [];
  });
}

export function addDelegate(host: BoardHost, session: Session, { worker: given, note }: Delegate): ActionResult {
  const { delegates, fallback } = delegationOf(host, session);
  const worker = matchName([...host.roster().keys()], given);
  if (!worker)
    return { ok: false, error: `unknown_worker: "${given}" is not on your roster. Name one of your workers.` };
  if (delegates.some((delegate) => delegate.worker === worker)) {
    return { ok: false, error: `duplicate_delegate: "${worker}" is already a delegate in this session.` };
  }
  if (delegates.length >= MAX_DELEGATES) {
    return { ok: false, error: `too_many_delegates: a session has at most ${MAX_DELEGATES}. Remove one first.` };
  }
  return change(host, session, { delegates: [...delegates, note?.trim() ? { worker, note } : { worker }], fallback });
}

export function removeDelegate(host: BoardHost, session: Session, given: string): ActionResult {
  const { delegates, fallback } = delegationOf(host, session);
  const worker = listed(delegates, given);
  if (typeof worker !== "string") return worker;
  const rest = delegates.filter((delegate) => delegate.worker !== worker);
  return change(host, session, { delegates: rest, fallback: fallback === worker ? null : fallback });
}

export function setFallback(host: BoardHost, session: Session, given: string | null): ActionResult {
  const { delegates } = delegationOf(host, session);
  const fallback = given === null ? null : listed(delegates, given);
  return fallback === null || typeof fallback === "string" ? change(host, session, { delegates, fallback }) : fallback;
}

function listed(delegates: readonly Delegate[], given: string): string | Refusal {
  const names = delegates.map((delegate) => delegate.worker);
  const error = `not_a_delegate: "${given}" is not one of this session's delegates (${names.join(", ") || "none"}).`;
  return matchName(names, given) ?? { ok: false, error };
}

function change(host: BoardHost, session: Session, delegation: Delegation): ActionResult {
  host.emit({ type: "delegates-changed", sessionId: session.id, ...delegation });
  return { ok: true, ...delegation };
}
