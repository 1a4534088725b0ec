import assert from "node:assert/strict";
import type { ModelReply } from "../support/model-server.ts";
import { runSql } from "../support/postgres-server.ts";
import { fullDisk } from "./full-disk.ts";
import type { Rig } from "./rig.ts";
import type { Scenario } from "./scenario.ts";
import { stalledReader } from "./stalled-reader.ts";

const HEARTBEAT_MS = 10_000;
const cluster = { nodes: 3, people: 8 };

/** Injects a fault at random moments, at most `calls` model calls apart, so that a slow machine gets as far. */
function repeatedly(calls: number, fault: (rig: Rig, round: number) => Promise<unknown>): Scenario["inject"] {
  return async (rig, faults) => {
    let round = 0;
    for (; round < faults && !rig.timeIsUp.aborted; round++) {
      const due = rig.asks.length + rig.dice.below(calls);
      await rig.until(() => rig.asks.length >= due);
      await rig.sleep(rig.dice.below(200));
      await fault(rig, round);
    }
    return { faults: round };
  };
}

const kill: Scenario = {
  nodes: 1,
  people: 6,
  faults: 200,
  inject: repeatedly(30, async (rig) => {
    const [node] = rig.nodes;
    await node.kill();
    // Now and then the next process is killed too, while it starts or recovers.
    if (rig.dice.percent(10)) await Promise.race([node.restart().catch(() => {}), rig.sleep(rig.dice.below(1500))]);
    await node.restart();
  }),
};

const clusterKill: Scenario = {
  ...cluster,
  people: 12,
  faults: 50,
  handOverLimitMs: 15_000,
  inject: repeatedly(60, async (rig) => (await rig.pickVictim()).restart()),
};

const terminate: Scenario = {
  ...cluster,
  faults: 10,
  handOverLimitMs: 4000,
  inject: repeatedly(60, async (rig) => {
    const node = await rig.pickVictim();
    assert.equal(await node.kill("SIGTERM"), 0, "A node did not shut down cleanly");
    await node.restart();
  }),
};

const pause: Scenario = {
  ...cluster,
  faults: 4,
  handOverLimitMs: 15_000,
  inject: repeatedly(60, async (rig) => {
    const node = await rig.pickVictim();
    const before = rig.asks.length;
    process.kill(node.pid, "SIGSTOP");
    await rig.sleep(1.5 * HEARTBEAT_MS).finally(() => process.kill(node.pid, "SIGCONT"));
    await rig.sleep(2000);
    for (const ask of rig.asks.slice(before)) ask.onWaking = rig.nodes[ask.node] === node;
  }),
};

/** Fast and crash restarts take turns, and every third outage outlasts the heartbeat. */
const postgresRestart: Scenario = {
  ...cluster,
  faults: 6,
  inject: repeatedly(100, async (rig, round) => {
    await rig.pickVictim();
    await rig.postgres?.stop(round % 2 === 0 ? "crash" : "fast");
    await rig.sleep(round % 3 === 2 ? 1.2 * HEARTBEAT_MS : rig.dice.below(1000));
    await rig.postgres?.start();
  }),
};

const droppedListener: Scenario = {
  ...cluster,
  faults: 30,
  inject: repeatedly(30, ({ databaseUrl = "", dice }) =>
    runSql(
      databaseUrl,
      `SELECT pg_terminate_backend(pid) FROM (SELECT pid FROM pg_stat_activity
       WHERE application_name = 'musterboard listener' ORDER BY random() LIMIT ${1 + dice.below(3)}) AS chosen`,
    ),
  ),
};

const failures: ModelReply[] = [
  ...[500, 502, 503].map((status) => ({ error: { status } })),
  { error: { status: 429, headers: { "retry-after-ms": "200" } } },
  { cut: true },
  { stall: true },
  { finish: null },
  { chunks: ["{ not JSON"] },
  { chunks: [] },
];

const failingModel: Scenario = {
  nodes: 1,
  people: 8,
  faults: 300,
  modelFails: true,
  files: { ".muster/settings.json": '{ "idleSeconds": 2 }' },
  async inject(rig, faults) {
    let failed = 0;
    rig.meddle = (reply) => {
      if (!rig.dice.percent(30)) return reply;
      failed++;
      return { ...reply, ...rig.dice.pick(failures) };
    };
    await rig.until(() => failed >= faults || rig.timeIsUp.aborted);
    return { faults: failed };
  },
};

const slowCall: Scenario = {
  ...cluster,
  people: 3,
  faults: 1,
  async inject(rig) {
    let slowStep: string | undefined;
    rig.meddle = async (reply, { step }) => {
      if (slowStep || !step.includes("Your task")) return reply;
      slowStep = step;
      await rig.sleep(3.5 * HEARTBEAT_MS);
      return reply;
    };
    await rig.until(() => slowStep);
    await rig.sleep(3.6 * HEARTBEAT_MS);
    assert.equal(rig.asks.filter(({ step }) => step === slowStep).length, 1, "A slow call was taken for dead");
    return undefined;
  },
};

export const scenarios = {
  kill,
  "cluster-kill": clusterKill,
  terminate,
  pause,
  "postgres-restart": postgresRestart,
  "dropped-listener": droppedListener,
  "full-disk": fullDisk,
  "failing-model": failingModel,
  "stalled-reader": stalledReader,
  "slow-call": slowCall,
} satisfies Record<string, Scenario>;
