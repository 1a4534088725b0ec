// Modes: graph (StateGraph) and functional, on SQLite. With the suffix -fsync, every commit is fsynced.
import { AGENT_PROMPT, args, concurrency, dir, graph, measure, replied, upFront, work } from "./harness.mjs";

const { default: pLimit } = await import("p-limit");
const { Annotation, entrypoint, Send, START, StateGraph, task } = await import("@langchain/langgraph");
const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");

const checkpointer = SqliteSaver.fromConnString(`${dir}/state.db`);
checkpointer.setup();
const fsyncs = args.mode.endsWith("-fsync");
if (fsyncs) checkpointer.db.pragma("synchronous=FULL");

function stateGraph() {
  if (args.w === "fanout") {
    const list = Annotation({ reducer: (a, b) => a.concat(b), default: () => [] });
    return new StateGraph(Annotation.Root({ last: Annotation(), list }))
      .addNode("root", async () => ({ last: await work("root", []) }))
      .addNode("item", async ({ id, input }) => ({ list: [await work(id, [input])] }))
      .addNode("join", async (state) => ({ last: await work("join", state.list) }))
      .addEdge(START, "root")
      .addEdge("item", "join")
      .addConditionalEdges("root", (state) =>
        graph.slice(1, -1).map(({ id }) => new Send("item", { id, input: state.last })),
      );
  }
  const out = Annotation({ reducer: (a, b) => ({ ...a, ...b }), default: () => ({}) });
  const built = new StateGraph(Annotation.Root(args.w === "chain" ? { last: Annotation() } : { out }));
  for (const { id, deps } of graph) {
    built.addNode(id, async (state) =>
      args.w === "chain"
        ? { last: await work(id, [state.last]) }
        : {
            out: {
              [id]: await work(
                id,
                deps.map((dep) => state.out[dep]),
              ),
            },
          },
    );
  }
  for (const { id, deps } of graph) built.addEdge(deps.length > 1 ? deps : (deps[0] ?? START), id);
  return built;
}

/** A task is one streamed call of the chat model, with none of the prebuilt agent's own steps around it. */
async function agentTasks(limit) {
  const { ChatOpenAI } = await import("@langchain/openai");
  const model = new ChatOpenAI({
    model: "scripted",
    apiKey: "none",
    useResponsesApi: false,
    configuration: { baseURL: args.model },
  });
  // A streamed `invoke` would download a tokenizer to count tokens. `stream` does not.
  const ask = task("ask", async (id) => {
    let reply = "";
    for await (const chunk of await model.stream([
      ["system", AGENT_PROMPT],
      ["user", id],
    ]))
      reply += chunk.content;
    return replied(reply);
  });
  return () => Promise.all(graph.map(({ id }) => limit(() => ask(id))));
}

async function functional() {
  const limit = pLimit(concurrency);
  const run = args.w === "agents" ? await agentTasks(limit) : () => upFront((id, body) => task(id, body)(), limit);
  return entrypoint({ name: "main", checkpointer }, async () => (await run()).length);
}

const isGraph = args.mode.startsWith("graph");
const app = isGraph ? stateGraph().compile({ checkpointer }) : await functional();
const durability = isGraph && !fsyncs ? "async" : "sync";
await measure(() =>
  app.invoke(
    {},
    { configurable: { thread_id: "run" }, maxConcurrency: concurrency, recursionLimit: 10_000, durability },
  ),
);
