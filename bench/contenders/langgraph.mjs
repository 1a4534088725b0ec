// Modes: graph (StateGraph), functional, agent and bare, on SQLite. With the suffix -fsync, every commit is fsynced.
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

/** A task is the prebuilt agent, which streams and stores its transcript, or in the mode `bare` only its model call. */
async function agentTasks(limit) {
  const { ChatOpenAI } = await import("@langchain/openai");
  const { createReactAgent } = await import("@langchain/langgraph/prebuilt");
  // With `streaming: true` it would download a tokenizer to count tokens.
  const llm = new ChatOpenAI({
    model: "scripted",
    apiKey: "none",
    useResponsesApi: false,
    configuration: { baseURL: args.model },
  });
  const agent = createReactAgent({ llm, tools: [], prompt: AGENT_PROMPT });
  const isBare = args.mode === "bare";
  const ask = task("ask", async (id) => {
    const stream = isBare
      ? llm.stream([
          ["system", AGENT_PROMPT],
          ["user", id],
        ])
      : agent.stream({ messages: [["user", id]] }, { streamMode: "messages" });
    let reply = "";
    for await (const chunk of await stream) reply += (isBare ? chunk : chunk[0]).content;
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
