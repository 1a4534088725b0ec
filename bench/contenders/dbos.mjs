// DBOS steps in one workflow, on the empty PostgreSQL database in DATABASE_URL.
import { args, concurrency, graph, measure, upFront, work } from "./harness.mjs";

const { default: pLimit } = await import("p-limit");
const { DBOS } = await import("@dbos-inc/dbos-sdk");

const step = (name, body) => DBOS.runStep(body, { name });

async function inTurn() {
  let last;
  for (const { id } of graph) last = await step(id, () => work(id, [last]));
}

const main = DBOS.registerWorkflow(
  async () => void (await (args.w === "chain" ? inTurn() : upFront(step, pLimit(concurrency)))),
  { name: "main" },
);
DBOS.setConfig({
  name: "bench",
  systemDatabaseUrl: process.env.DATABASE_URL,
  enableOTLP: false,
  tracingEnabled: false,
  logLevel: "error",
});
await DBOS.launch();

await measure(
  async () => (await DBOS.startWorkflow(main, { workflowID: "run" })()).getResult(),
  () => DBOS.shutdown(),
);
