import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import type { WorkerDefinition } from "../definitions/types.ts";
import type { Flow } from "../flows/flow.ts";
import { FORMAT, type JournalEvent } from "../journal/events.ts";
import { replay } from "../journal/reduce.ts";
import { checked, requestError } from "./errors.ts";
import { summaryOf } from "./projection.ts";
import type { Services } from "./services.ts";
import type { Runtime } from "./types.ts";

/** The worker that a new chat opens with. */
function defaultWorker(roster: ReadonlyMap<string, WorkerDefinition>): WorkerDefinition | undefined {
  return roster.get("coordinator") ?? roster.values().next().value;
}

export async function createSession(
  { environment, rosters, store }: Services,
  { ownerId, worker: workerId, state, idempotencyKey }: Parameters<Runtime["createSession"]>[0],
): Promise<string> {
  const { reports } = environment.definitions.reload();
  const roster = await rosters.refresh(ownerId);
  const worker = workerId === undefined ? defaultWorker(roster) : roster.get(workerId);
  if (!worker) {
    const broken = reports.find((report) => report.kind === "worker" && report.name === workerId);
    const problem = broken?.errors[0];
    const known = [...roster.keys()].slice(0, 30).join(", ") || "none";
    const cause = problem
      ? `Its file has an error on line ${problem.line}: ${problem.message}`
      : `Your workers: ${known}.`;
    throw requestError(
      "bad_request",
      `unknown_worker: there is no worker "${workerId?.slice(0, 100) ?? "coordinator"}". ${cause}`,
    );
  }
  // The same key gives the same id, so a repeat finds the conversation already there.
  const seed = idempotencyKey === undefined ? randomBytes(16) : JSON.stringify([ownerId, worker.id, idempotencyKey]);
  const id = createHash("sha256").update(seed).digest("hex").slice(0, 24);
  const opened = openingEvent(id, ownerId, worker.id, flowState(environment.flows.get(worker.flow), state ?? {}));
  await store.conversations.create(summaryOf(replay(id, [opened])), [opened]);
  return id;
}

export function openingEvent(
  id: string,
  ownerId: string,
  worker: string,
  state?: Record<string, unknown>,
): JournalEvent {
  return { type: "conversation-opened", sessionId: id, seq: 1, at: Date.now(), format: FORMAT, ownerId, worker, state };
}

function flowState(flow: Flow | undefined, given: Record<string, unknown>): Record<string, unknown> {
  const { shape = {}, serverOwned = [] } = flow?.session ?? {};
  const owned = serverOwned.find((key) => Object.hasOwn(given, key));
  if (owned)
    throw requestError("bad_request", `invalid_input: state.${owned} is kept by the server. Change it with an action.`);
  return checked(z.strictObject(shape), given);
}
