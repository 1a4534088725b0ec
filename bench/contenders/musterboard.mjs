// The built product as the server runs it: stored and fsynced, with a reader on its event stream.
// Modes: planned (a coordinator's model files every task and calls runBoard), and fixed (a board made in code, whose
// tasks are handed their dependencies' outputs). The clock runs from the coordinator's reply to the drain's last event.
import { mkdirSync, writeFileSync } from "node:fs";
import { AGENT_PROMPT, args, byId, concurrency, dir, graph, replied, report, stopwatch, work } from "./harness.mjs";

const { z } = await import("../../node_modules/zod/index.js");
const { taskBoard } = await import("../../dist/index.js");
const { parseConfig } = await import("../../dist/runtime/config.js");
const { createRuntime } = await import("../../dist/runtime/runtime.js");
const { openWorkspace } = await import("../../dist/workspace/workspace.js");
const { openStore } = await import("../../dist/store/open-store.js");

const files = {
  "workforce/org/workers/coordinator/WORKER.md": "---\ndescription: Plans.\nmodel: planner\nskills: [team]\n---\n",
  "skills/team/SKILL.md": `---\ndescription: A team.\nagents:\n  agent:\n    prompt: ${AGENT_PROMPT}\n---\nPlan.`,
};
for (const [path, text] of Object.entries(files)) {
  mkdirSync(`${dir}/${path.replace(/\/\w+\.md$/, "")}`, { recursive: true });
  writeFileSync(`${dir}/${path}`, text);
}

const noCaps = { maxEnqueuedTasks: null, maxTotalTasks: null };
const drafts = graph.map(({ id, deps }) => ({ id, goal: id, deps }));
const { drain } = taskBoard({
  name: "graph",
  concurrency,
  initialTasks: drafts,
  ...noCaps,
  defaultWorker: ({ id, deps }) =>
    work(
      id,
      byId[id].deps.map((dep) => deps[dep]),
    ),
});
const tools = { drain, work: { inputSchema: z.object({ id: z.string() }), execute: ({ id }) => work(id) } };

const staffed = drafts.map((draft) =>
  args.w === "agents" ? { ...draft, assignee: "agent" } : { ...draft, assignee: "work", input: { id: draft.id } },
);
const calls =
  args.mode === "fixed" ? [["drain", {}]] : [...staffed.map((draft) => ["addTask", draft]), ["runBoard", {}]];
const parts = calls.map(([toolName, input], index) => ({
  type: "tool-call",
  toolCallId: `${index}`,
  toolName,
  input: JSON.stringify(input),
}));
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
let stop;
const planner = {
  specificationVersion: "v3",
  provider: "bench",
  modelId: "planner",
  supportedUrls: {},
  doStream: async () => ({
    stream: new ReadableStream({
      pull(controller) {
        // Its second call, which would read the results, is left unanswered.
        if (stop) return new Promise(() => {});
        if (parts.length > 0) return controller.enqueue(parts.shift());
        stop = stopwatch();
        controller.enqueue({ type: "finish", finishReason: { unified: "tool-calls" }, usage });
        controller.close();
      },
    }),
  }),
};

const config = parseConfig({
  tools,
  models: { planner },
  limits: { ...noCaps, budget: { calls: 1e6, tokens: 1e9, usd: 1e6 } },
});
const workspace = await openWorkspace({
  dir,
  config,
  env: { OPENAI_BASE_URL: args.model, MUSTER_MODEL: "openai/scripted" },
});
const log = { debug() {}, warn: console.error, error: console.error };
const databaseUrl = process.env.DATABASE_URL;
const store = await openStore({ dataDir: workspace.dataDir, databaseUrl });
const place = databaseUrl && (await (await import("../../dist/cluster/cluster.js")).joinCluster(databaseUrl, log));

let times;
const observe = (_conversation, events) => {
  if (events.some(({ type }) => type === "drain-ended")) times = stop();
};
const runtime = createRuntime({ workspace, store, log, observe, place });
// The peers load their model clients before the clock starts, and so does this.
if (args.model)
  await Promise.all(
    ["@ai-sdk/openai-compatible/dist/index.mjs", "undici/index.js"].map((name) => import(`../../node_modules/${name}`)),
  );

const caller = { ownerId: "owner", sessionId: (await runtime.createSession({ ownerId: "owner" })).id };
const updates = await runtime.follow(caller, 0, new AbortController().signal);
await runtime.act({ ...caller, name: "run", input: { message: "Go." } });
for await (const update of updates) {
  JSON.stringify(update);
  if (times) break;
}
if (args.w === "agents") for (const { output } of (await runtime.snapshot(caller)).boards[0].tasks) replied(output);
report(times);
