import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { z } from "zod";
import { startModelServer } from "../test/support/model-server.ts";
import { type PostgresServer, postgresInstalled, startPostgres } from "../test/support/postgres-server.ts";
import { figure, mean, median, show } from "./figures.ts";

const FOLDER = fileURLToPath(new URL("./contenders/", import.meta.url));
const ROUNDS = 5;
const SEEDS = 20;

const resultSchema = z.object({ msPerTask: z.number(), cpuMsPerTask: z.number(), overBound: z.number() });
type Result = z.infer<typeof resultSchema>;
type Contender = { name: string; script: string; mode?: string; postgres?: boolean };

const planned: Contender = { name: "Musterboard, planned by a model", script: "musterboard", mode: "planned" };
const fixed: Contender = { name: "Musterboard, fixed in code", script: "musterboard", mode: "fixed" };
const onPostgres: Contender = { ...fixed, name: "Musterboard on PostgreSQL", postgres: true };
const langGraph = (mode: string): Contender => ({ name: `LangGraph.js ${mode}`, script: "langgraph", mode });
const mastra: Contender = { name: "Mastra", script: "mastra" };
const dbos: Contender = { name: "DBOS", script: "dbos", postgres: true };

let postgres: PostgresServer | undefined;

/** Each run is a fresh process on a fresh database. */
async function runOnce({ script, mode = "", postgres: wanted }: Contender, args: string[]): Promise<Result> {
  const env = { ...process.env, DATABASE_URL: wanted ? await postgres?.createDatabase() : undefined };
  const { stdout } = await promisify(execFile)(process.execPath, [`${script}.mjs`, `--mode=${mode}`, ...args], {
    cwd: FOLDER,
    env,
  });
  return resultSchema.parse(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""));
}

/** Contenders take turns, so that a slow moment of the machine falls on all alike. */
async function interleave(
  contenders: Contender[],
  rounds: string[][],
  pick: (result: Result) => number,
): Promise<Map<Contender, number[]>> {
  const values = new Map(
    contenders.filter((each) => !each.postgres || postgres).map((each): [Contender, number[]] => [each, []]),
  );
  for (const args of rounds) for (const [contender, list] of values) list.push(pick(await runOnce(contender, args)));
  return values;
}

type Race = {
  what: string;
  args: string[];
  ours: Contender[];
  peers: Contender[];
  describe(value: number): string;
  cpu?: boolean;
};

async function race({ what, args, ours, peers, describe, cpu }: Race): Promise<void> {
  const values = await interleave([...ours, ...peers], Array(ROUNDS).fill(args), (result) =>
    cpu ? result.cpuMsPerTask : result.msPerTask,
  );
  const medians = [...values].map(([contender, list]) => ({ contender, value: median(list) }));
  const theirs = medians.filter(({ contender }) => peers.includes(contender));
  const best = Math.min(...theirs.map(({ value }) => value));
  if (theirs.length === 0) return;
  console.log(`  ${what}: ${theirs.map(({ contender, value }) => `${contender.name} ${describe(value)}`).join(", ")}`);
  for (const { contender, value } of medians.filter((each) => ours.includes(each.contender))) {
    show(`  ${contender.name}`, best / value, "×", { atLeast: 2 }, describe(value));
  }
}

async function withPeers(work: () => Promise<void>): Promise<void> {
  if (!existsSync(`${FOLDER}node_modules`)) {
    console.log("  Installing the peers in bench/contenders.");
    if (spawnSync("npm ci --loglevel=error", { cwd: FOLDER, shell: true, stdio: "inherit" }).status)
      throw new Error("Could not install the peers.");
  }
  if (postgresInstalled) postgres = await startPostgres();
  else console.log("  PostgreSQL is not installed, so DBOS is left out.");
  await work().finally(() => postgres?.remove());
}

export const throughput = (): Promise<void> =>
  withPeers(async () => {
    const perSecond = (ms: number): string => figure(1000 / ms, "tasks/s");
    const perHop = (ms: number): string => figure(ms, "ms");
    for (const n of [100, 500, 2000]) {
      const peers = [langGraph("graph"), langGraph("functional"), mastra];
      await race({
        what: `Fan-out of ${n}`,
        args: ["--w=fanout", `--n=${n}`],
        ours: [planned, fixed],
        peers,
        describe: perSecond,
      });
    }
    const chain = ["--w=chain", "--n=200"];
    const fsyncing = [langGraph("graph-fsync"), langGraph("functional-fsync"), dbos];
    await race({
      what: "A hop in a chain of 200",
      args: chain,
      ours: [planned, fixed],
      peers: fsyncing,
      describe: perHop,
    });
    await race({
      what: "Fan-out of 500",
      args: ["--w=fanout", "--n=500"],
      ours: [onPostgres],
      peers: [dbos],
      describe: perSecond,
    });
    await race({ what: "A hop in a chain of 200", args: chain, ours: [onPostgres], peers: [dbos], describe: perHop });
  });

export const agents = (): Promise<void> =>
  withPeers(async () => {
    const model = await startModelServer(() => ({ text: "x".repeat(1024) }), { record: false });
    const cpuRace = (what: string, peers: Contender[]): Promise<void> =>
      race({
        what,
        args: ["--w=agents", "--n=500", `--model=${model.url}`],
        cpu: true,
        ours: [planned],
        peers,
        describe: (ms) => figure(ms, "ms"),
      });
    try {
      await cpuRace("CPU for each of 500 agent tasks", [langGraph("agent"), mastra]);
      await cpuRace("The same against a model call with no agent around it", [langGraph("bare")]);
    } finally {
      await model.close();
    }
  });

export const layered = (): Promise<void> =>
  withPeers(async () => {
    for (const [concurrency, atMost] of [
      [4, 1.1],
      [16, 1.02],
    ] as const) {
      const rounds = Array.from({ length: SEEDS }, (_, index) => [
        "--w=layered",
        `--seed=${index + 1}`,
        `--c=${concurrency}`,
      ]);
      const values = await interleave([fixed, langGraph("functional")], rounds, (result) => result.overBound);
      const [ours = 0, theirs = 0] = [...values.values()].map(mean);
      const what = `Makespan ÷ lower bound, concurrency ${concurrency}, mean of ${SEEDS} seeds`;
      show(what, ours, "", { atMost }, `${ours.toFixed(3)}; LangGraph.js functional ${theirs.toFixed(3)}`);
    }
  });
