import type { SkillDefinition, WorkerDefinition } from "../definitions/types.ts";
import { delegationOf, workerOf } from "../delegation/delegates.ts";
import { parentOf, taskOf } from "../journal/lookup.ts";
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

/**
 * The id of the user's own worker that chose this model for the session. An agent keeps a model that it inherited
 * even after that worker has been edited or fired.
 */
export function privateWorkerNaming(host: FlowHost, session: Session, model?: string): string | undefined {
  let lead: Session | undefined = session;
  while (lead?.kind === "agent") lead = parentOf(host.state, lead);
  if (model === undefined || !lead || host.definitions().workers.has(lead.worker)) return undefined;
  const agent = taskOf(host.state, session)?.board.team?.agents.find(({ name }) => name === session.agent);
  return agent?.inherits || workerOf(host, lead)?.model === model ? lead.worker : undefined;
}

function castOf(host: FlowHost, session: Session): Cast | undefined {
  const worker = workerOf(host, session);
  return worker && { worker, skills: host.definitions().skillsOf(worker) };
}
