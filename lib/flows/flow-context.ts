import type { SkillDefinition, WorkerDefinition } from "../definitions/types.ts";
import { delegationOf, workerOf } from "../delegation/delegates.ts";
import { parentOf } from "../journal/lookup.ts";
import type { Session, Turn } from "../journal/state.ts";
import type { Flow, FlowContext, FlowHost } from "./flow.ts";

type Cast = { worker: WorkerDefinition; skills: ReadonlyMap<string, SkillDefinition> };

/** A turn keeps the skills that it began with, as it keeps its worker. */
const casts = new WeakMap<Turn, Cast>();

/** Nothing for an agent's session, or when the worker or its flow is gone. */
export function flowOf(
  host: FlowHost,
  session: Session,
  turn?: Turn,
): { flow: Flow; context: FlowContext } | undefined {
  const cast = (turn && casts.get(turn)) ?? castOf(host, session);
  const flow = cast && host.flows.get(cast.worker.flow);
  if (!flow) return undefined;
  if (turn) casts.set(turn, cast);
  const context: FlowContext = {
    sessionId: session.id,
    worker: cast.worker,
    state: { ...host.state.flowState, ...delegationOf(host, session) },
    resources: {},
    engine: { host, session, skills: cast.skills },
  };
  for (const [name, read] of Object.entries(flow.resources ?? {})) {
    Object.defineProperty(context.resources, name, { enumerable: true, get: () => read(context) });
  }
  return { flow, context };
}

/** The user's own worker that chose this model for the session: its worker, or for an agent the one it inherits from. */
export function privateWorkerNaming(host: FlowHost, session: Session, model?: string): WorkerDefinition | undefined {
  if (model === undefined) return undefined;
  let lead: Session | undefined = session;
  while (lead?.kind === "agent") lead = parentOf(host.state, lead);
  const worker = lead && flowOf(host, lead, lead.turn)?.context.worker;
  return worker?.model === model && !host.definitions().workers.has(worker.id) ? worker : undefined;
}

function castOf(host: FlowHost, session: Session): Cast | undefined {
  const worker = workerOf(host, session);
  return worker && { worker, skills: host.definitions().skillsOf(worker) };
}
