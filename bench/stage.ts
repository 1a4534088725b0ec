import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type ModelReply,
  type ModelRequest,
  type ModelServer,
  startModelServer,
} from "../test/support/model-server.ts";
import type { Api } from "../test/support/server/api.ts";
import { startServer, type TestServer } from "../test/support/server.ts";

const worker = (name: string, keys = ""): [string, string] => [
  `workforce/org/workers/${name}/WORKER.md`,
  `---\ndescription: The ${name}.\n${keys}\n---\nYou play ${name}.`,
];

const FILES: Record<string, string> = Object.fromEntries([
  worker("coordinator", "skills: [team]"),
  worker("manager", "delegates: [lead, hand]"),
  worker("lead", "delegates: [hand]"),
  worker("desk", "flow: coordinator\nrouting: everyone\ndelegates: [hand, plain]"),
  worker("hand"),
  worker("plain"),
  worker("clerk", "tools: [readFile, searchFolder, calculate, runCode]"),
  ["archive/README.md", "The folder that the clerk searches."],
  [
    "skills/team/SKILL.md",
    "---\ndescription: A team.\nallowed-tools: [work, readFile]\nagents:\n  agent:\n    prompt: You answer.\n---\nPlan.",
  ],
  [
    ".muster/settings.json",
    JSON.stringify({ providers: { openai: { maxInFlight: 1000 } }, folders: [{ name: "archive", path: "archive" }] }),
  ],
  [
    "muster.config.ts",
    `import { z } from "zod";
export default {
  tools: {
    work: {
      inputSchema: z.object({ ms: z.number() }),
      readOnly: true,
      execute: async ({ ms }) => (ms && (await new Promise((done) => setTimeout(done, ms))), "x".repeat(1024)),
    },
  },
  limits: { maxEnqueuedTasks: null, maxTotalTasks: null, taskChainLimit: 5000, budget: { calls: 1e6, tokens: 1e10, usd: 1e6 } },
};`,
  ],
]);

/** A message that tells the scripted coordinator what to file: `n` tasks, `width` to a rank, each taking `ms`. */
export function order(plan: { n: number; assignee: string; width?: number; ms?: number }): string {
  return `PLAN ${JSON.stringify(plan)}`;
}

/** A message that has the clerk call one tool. Its run finishes only if the result holds `expected`. */
export function errand(name: string, input: object, expected: string): string {
  return `CALL ${JSON.stringify({ name, input, expected })}`;
}

function errandOf(text: string, result: string | undefined): ModelReply {
  const { expected, ...call } = JSON.parse(/CALL (.*)/.exec(text)?.[1] ?? "");
  if (result !== undefined && !result.includes(expected)) throw new Error(`${call.name} gave ${result.slice(0, 300)}`);
  return result === undefined ? { calls: [call] } : { text: "Done." };
}

function planOf(text: string, runs: boolean): ModelReply {
  const { n, assignee, width = n, ms = 0 } = JSON.parse(/PLAN (\{.*?\})/.exec(text)?.[1] ?? "");
  const calls = Array.from({ length: n }, (_, i) => {
    // A task depends on the one above it, and two in five also on that one's neighbour: 1.4 edges a task.
    const deps =
      i < width ? [] : [i - width, ...(i % 5 < 2 && i % width > 0 ? [i - width - 1] : [])].map((at) => `t${at}`);
    const goal = assignee === "lead" ? `Split ${i} ${order({ n: 5, assignee: "hand" })}` : `Task ${i} in ${ms} ms`;
    const input = assignee === "readFile" ? { path: `${i}.md` } : assignee === "work" ? { ms } : undefined;
    return {
      name: "addTask",
      input: { id: `t${i}`, goal, assignee, deps, input: input ?? (assignee === "hand" ? Math.random() : undefined) },
    };
  });
  return { calls: runs ? [...calls, { name: "runBoard", input: {} }] : calls };
}

async function* paced(ms: number): AsyncGenerator<string> {
  for (let chunk = 0; chunk < 10; chunk++) yield await sleep(ms / 10, "x".repeat(100));
}

function script({ lastText, messages, tools }: ModelRequest): ModelReply {
  if (tools.includes("searchFolder"))
    return errandOf(messages[0]?.text ?? "", messages.length > 1 ? lastText : undefined);
  const asked = messages.at(-1)?.role === "user" && !lastText.startsWith("[Notice");
  if (asked && tools.includes("addTask") && lastText.includes("PLAN {"))
    return planOf(lastText, tools.includes("runBoard"));
  const ms = Number(/^Your task.*\nTask \d+ in (\d+) ms/.exec(lastText)?.[1] ?? 0);
  return { text: ms ? paced(ms) : lastText.startsWith("Your task") ? "x".repeat(1024) : "Noted." };
}

export type Stage = TestServer & { model: ModelServer };

/** The built server on a workspace of its own, with a scripted model over HTTP. */
export async function onStage<Value>(
  work: (stage: Stage) => Promise<Value>,
  { env = {}, record = false }: { env?: Record<string, string>; record?: boolean } = {},
): Promise<Value> {
  const model = await startModelServer(script, { record, lenient: true });
  const server = await startServer({ files: FILES, env: { OPENAI_BASE_URL: model.url, ...env } });
  return work(Object.assign(server, { model })).finally(() => Promise.all([server.close(), model.close()]));
}

/** Does something that opens a run, and waits on the event stream for the run's end. */
export async function untilRunEnds(api: Api, id: string, start: () => Promise<unknown>, after = 0): Promise<number> {
  const stream = await api.events(id, { after });
  await start();
  const last = (await stream.until(({ event }) => event === "run-ended" || event === "run-paused")).at(-1);
  await stream.close();
  if (last?.data.outcome !== "finished") throw new Error(`The run did not finish: ${JSON.stringify(last?.data)}`);
  return last.id ?? 0;
}

export async function runToEnd(api: Api, worker: string, message: string): Promise<{ id: string; cursor: number }> {
  const id = await api.createSession(worker);
  return { id, cursor: await untilRunEnds(api, id, () => api.act(id, "run", { message })) };
}

/** In MB, on Linux. */
export function memoryOf({ pid }: TestServer, field: "VmRSS" | "VmHWM"): number {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** Stops the server first, which folds the log into the file. */
export async function diskOf(server: TestServer): Promise<number> {
  await server.kill("SIGTERM");
  return statSync(join(server.dir, ".muster/muster.db")).size;
}
