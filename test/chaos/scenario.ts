import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { type Audited, audit } from "./audit.ts";
import { Load } from "./load.ts";
import { Rig } from "./rig.ts";

export type Figures = Record<string, number | string>;

export type Scenario = {
  nodes: number;
  people: number;
  /** How many faults a whole run injects. */
  faults: number;
  /** The longest that a node's work may stand still once the node is taken out. */
  handOverLimitMs?: number;
  modelFails?: boolean;
  files?: Record<string, string>;
  /** Runs before the nodes start. */
  prepare?(rig: Rig): void;
  /** Runs under load, and leaves every node running. */
  inject(rig: Rig, faults: number, load: Load): Promise<Figures | undefined>;
};

/** After `minutes` no further fault is injected, and the figures say how many were. */
type Options = { seed: number; faults?: number; minutes?: number; stop?: AbortSignal };

/** How long the last fault may take, and then how long the open conversations get to end. */
const GRACE_MS = 5 * 60_000;

/** Rejects with the first guarantee that is broken. The seed draws the load and the faults, but not the timing. */
export async function runScenario(
  scenario: Scenario,
  { seed, faults = scenario.faults, minutes = 30, stop }: Options,
): Promise<Figures> {
  const rig = new Rig(seed, minutes);
  stop?.addEventListener("abort", () => rig.failure.abort(stop.reason));
  const { signal } = rig.failure;
  const started = Date.now();
  const failAfter = (ms: number, why: string): void => {
    const timer = setTimeout(() => rig.failure.abort(new Error(why)), ms);
    rig.cleanUps.push(() => clearTimeout(timer));
  };
  setMaxListeners(0, signal);
  try {
    failAfter(minutes * 60_000 + 2 * GRACE_MS, "The work has come to a standstill");
    scenario.prepare?.(rig);
    await rig.start(scenario.nodes, scenario.files);
    const load = new Load(rig, scenario.people);
    await rig.until(() => rig.asks.length > 0);
    const own = await scenario.inject(rig, faults, load);
    failAfter(GRACE_MS, "A run never ended, or its stream never caught up");
    await load.finish();
    const audited = await audit(rig, load.visits, scenario.modelFails ?? false);
    return {
      faults,
      ...own,
      ...handOvers(rig, audited, scenario.handOverLimitMs),
      ...totals(rig, audited),
      retriedRequests: load.client.retries,
      reconnects: load.client.reconnects,
      seconds: Math.round((Date.now() - started) / 1000),
    };
  } catch (error) {
    for (const node of rig.nodes)
      console.error(
        node
          ?.output()
          .split("\n")
          .slice(-8)
          .map((line) => line.slice(0, 300))
          .join("\n"),
      );
    throw signal.aborted ? signal.reason : error;
  } finally {
    rig.failure.abort();
    for (const cleanUp of rig.cleanUps.reverse()) await cleanUp();
  }
}

/** From each outage to the next writer's first event, for the conversations that it is known to have hit. */
function handOvers({ outages }: Rig, audited: Audited[], limit: number | undefined): Figures {
  if (limit === undefined) return {};
  const waits = outages
    .flatMap(({ at, tags }) =>
      audited
        .filter(({ tag }) => tags.has(tag))
        .flatMap(({ events }) => events.find((event) => event.type === "conversation-claimed" && event.at > at) ?? [])
        .map((claim) => claim.at - at),
    )
    .sort((a, b) => a - b);
  const [median, slowest] = [waits[waits.length >> 1], Number(waits.at(-1))];
  const figures = { handOvers: waits.length, medianHandOverMs: median, slowestHandOverMs: slowest };
  assert(slowest <= limit, `Nothing was lost, but a hand-over took over ${limit} ms: ${JSON.stringify(figures)}`);
  return figures;
}

function totals(rig: Rig, audited: Audited[]): Figures {
  const events = audited.flatMap((visit) => visit.events);
  const count = (pattern: RegExp): number => events.filter((event) => pattern.test(JSON.stringify(event))).length;
  return {
    conversations: audited.length,
    commands: audited.flatMap((visit) => visit.acknowledged).length,
    events: events.length,
    steps: count(/"type":"step-finished"/),
    modelCalls: rig.asks.length,
    failedTurns: count(/"type":"turn-ended".*"outcome":"failed"/),
    toolRuns: rig.stamps().length,
    outcomesUnknown: count(/"(text|error)":"outcome_unknown/),
  };
}
