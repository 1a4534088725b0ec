// What every contender shares. Import it first: it turns telemetry off before a peer loads.
// Usage: node CONTENDER.mjs --mode M --w fanout|chain|layered|agents [--n N] [--seed S] [--c 4] [--model URL]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { agents, chain, fanout, layered, lowerBound, payload } from "./workloads.mjs";

Object.assign(process.env, { MASTRA_TELEMETRY_DISABLED: "1", LANGSMITH_TRACING: "false", DO_NOT_TRACK: "1" });

const text = (value) => ({ type: "string", default: value });
export const { values: args } = parseArgs({
  options: { mode: text(""), w: text("fanout"), n: text("100"), seed: text("1"), c: text("4"), model: text("") },
});
export const concurrency = Number(args.c);
export const graph = { agents, chain, fanout, layered }[args.w](Number(args.w === "layered" ? args.seed : args.n));
export const byId = Object.fromEntries(graph.map((task) => [task.id, task]));
export const dir = mkdtempSync(join(tmpdir(), "bench-"));
export const AGENT_PROMPT = "You answer one question.";

const outputs = Object.fromEntries(graph.map(({ id }) => [id, payload(id)]));
let executed = 0;
let running = 0;

/** A task's body. Given `inputs`, it checks that they are its dependencies' outputs. */
export async function work(id, inputs) {
  const { deps, ms } = byId[id];
  if (inputs && deps.some((dep, index) => inputs[index] !== outputs[dep])) throw new Error(`${id} got wrong inputs.`);
  if (++running > concurrency) throw new Error("More tasks ran at once than were allowed.");
  await (ms ? sleep(ms) : null);
  running--;
  executed++;
  return outputs[id];
}

/** Counts a model's reply as a task done. */
export function replied(reply) {
  if (reply?.length !== 1024) throw new Error(`The model's reply was lost: ${reply}`);
  executed++;
  return reply;
}

/** Registers every task at once, in a fixed order, for peers that know a task by the order of calls. */
export function upFront(durable, limit) {
  const results = {};
  for (const { id, deps } of graph) {
    results[id] = durable(id, async () => {
      const inputs = await Promise.all(deps.map((dep) => results[dep]));
      return limit(() => work(id, inputs));
    });
  }
  return Promise.all(Object.values(results));
}

/** Starts the clock. The function it gives stops it. */
export function stopwatch() {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  return () => {
    const { user, system } = process.cpuUsage(cpu);
    return { wallMs: performance.now() - start, cpuMs: (user + system) / 1000 };
  };
}

/** Prints one line of JSON and exits. */
export function report({ wallMs, cpuMs }) {
  if (executed !== graph.length) throw new Error(`${executed} of ${graph.length} tasks ran.`);
  const overBound = args.w === "layered" ? wallMs / lowerBound(graph, concurrency) : 0;
  console.log(JSON.stringify({ msPerTask: wallMs / graph.length, cpuMsPerTask: cpuMs / graph.length, overBound }));
  rmSync(dir, { recursive: true });
  process.exit(0);
}

export async function measure(run, cleanUp) {
  const stop = stopwatch();
  await run();
  const times = stop();
  await cleanUp?.();
  report(times);
}
