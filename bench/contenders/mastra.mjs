// Mastra on LibSQL with its faster storage, version 2. It has no arbitrary edges, so a graph runs a layer at a time.
import { AGENT_PROMPT, args, byId, concurrency, dir, graph, measure, replied, work } from "./harness.mjs";
import { layersOf } from "./workloads.mjs";

const { z } = await import("zod");
const { Mastra } = await import("@mastra/core");
const { Agent } = await import("@mastra/core/agent");
const { createStep, createWorkflow } = await import("@mastra/core/workflows");
const { LibSQLStore } = await import("@mastra/libsql");

const model = { providerId: "scripted", modelId: "scripted", url: args.model, apiKey: "none" };
const agent =
  args.w === "agents" ? new Agent({ id: "agent", name: "agent", instructions: AGENT_PROMPT, model }) : undefined;
const run = agent ? async (id) => replied(await (await agent.stream(id)).text) : work;

const untyped = { inputSchema: z.any(), outputSchema: z.any() };
const layers = layersOf(graph);
let workflow = createWorkflow({ id: "main", ...untyped, options: { storageVersion: 2 } });
for (const [at, layer] of layers.entries()) {
  const places = new Map(layers[at - 1]?.map(({ id }, index) => [id, index]));
  const inputsOf = (id, before) =>
    byId[id].deps.map((dep) => (Array.isArray(before) ? before[places.get(dep)] : before));
  const [{ id: only }] = layer;
  workflow =
    layer.length === 1
      ? workflow.then(
          createStep({ id: only, ...untyped, execute: ({ inputData }) => run(only, inputsOf(only, inputData)) }),
        )
      : workflow
          .map(async ({ inputData }) => layer.map(({ id }) => ({ id, inputs: inputsOf(id, inputData) })), {
            id: `plan${at}`,
          })
          .foreach(
            createStep({
              id: `layer${at}`,
              ...untyped,
              execute: ({ inputData }) => run(inputData.id, inputData.inputs),
            }),
            { concurrency },
          );
}
workflow.commit();
const storage = new LibSQLStore({ id: "bench", url: `file:${dir}/state.db` });
const mastra = new Mastra({ workflows: { workflow }, storage, logger: false });
await storage.init();

await measure(async () => {
  const { status, error } = await (await mastra.getWorkflow("workflow").createRun({ runId: "run" })).start({
    inputData: {},
  });
  if (status !== "success") throw new Error(`The run ended as ${status}: ${JSON.stringify(error)}`);
});
