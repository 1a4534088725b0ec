import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { planOf, startScripted } from "../../test/http/workspace.ts";
import { startServer } from "../../test/support/server.ts";

const KEY = "sk-test-0123456789abcdefghijklmnop";
const usage = { input: 70, output: 5, cached: 20 };

async function startCollector(status = 200) {
  const posts = [];
  const server = createServer(async (request, response) => {
    posts.push({ path: request.url, headers: request.headers, body: await json(request) });
    response.writeHead(status).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const spans = () =>
    posts
      .flatMap(({ body }) => body.resourceSpans[0].scopeSpans[0].spans)
      .map(({ attributes, ...span }) => ({
        ...span,
        ...Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]])),
      }));
  return { posts, spans, url: `http://127.0.0.1:${server.address().port}` };
}

async function startRun(script, env) {
  const { server, close } = await startScripted(script, { env: { OPENAI_API_KEY: KEY, ...env } });
  onTestFinished(close);
  const id = await server.api.createSession();
  await server.api.act(id, "run", { message: "A private wish" });
  return { server, id };
}

test("a run is one trace of its tasks and model calls, across a restart, with none of their words", async () => {
  const collector = await startCollector();
  let stalls = 1;
  const work = ({ lastText }) => {
    if (lastText.includes("fails")) return { text: "A private half", finish: "length" };
    return lastText.includes("slow") && stalls-- > 0 ? { stall: true } : { text: "A private result", usage };
  };
  const { server, id } = await startRun(planOf(["private quick", "private slow", "private fails"], work), {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=blue",
  });
  await server.api.until(id, ({ boards }) => boards[0]?.tasks.filter((task) => task.endedAt).length === 2 && !stalls);
  await server.kill("SIGTERM");
  await server.restart();
  await server.api.until(id);
  expect(await server.kill("SIGTERM")).toBe(0);

  const spans = collector.spans();
  const under = (parent) => spans.filter((span) => span.parentSpanId === parent?.spanId);
  const [run, ...otherRoots] = under(undefined);
  expect(otherRoots).toEqual([]);
  expect(run).toMatchObject({ name: "invoke_agent coordinator", "gen_ai.conversation.id": id });
  expect(spans.map((span) => span.traceId)).toEqual(Array(9).fill(run.traceId));
  const tasks = under(run).filter(({ name }) => name === "task helper");
  expect(tasks.map((task) => task["error.type"]).sort()).toEqual(["length_cutoff", undefined, undefined]);
  expect(under(tasks.at(-1))).toMatchObject([
    {
      name: "chat scripted",
      "gen_ai.provider.name": "openai",
      "gen_ai.request.model": "scripted",
      "gen_ai.usage.input_tokens": 70,
      "gen_ai.usage.output_tokens": 5,
      "gen_ai.usage.cache_read.input_tokens": 20,
    },
  ]);
  for (const parent of [run, ...tasks]) {
    for (const { startTimeUnixNano: start, endTimeUnixNano: end } of under(parent)) {
      const times = [parent.startTimeUnixNano, start, end, parent.endTimeUnixNano];
      expect(times.toSorted()).toEqual(times);
    }
  }
  expect(collector.posts[0]).toMatchObject({ path: "/v1/traces", headers: { "x-team": "blue" } });
  expect(JSON.stringify(collector.posts)).not.toMatch(/private|sk-test|COORDINATOR/);
});

test("a run's course is logged without its words, and a collector's refusal is logged and harms nothing", async () => {
  const collector = await startCollector(400);
  const script = ({ index }) => (index === 0 ? { error: { status: 401 } } : { text: "A private reply", usage });
  const { server, id } = await startRun(script, {
    MUSTER_LOG_LEVEL: "info",
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
  });
  await server.api.until(id);
  await server.api.act(id, "resume");
  await server.api.until(id);
  expect(await server.kill("SIGTERM")).toBe(0);
  const lines = () =>
    server
      .output()
      .match(/^\{.*/gm)
      .map((line) => JSON.parse(line));
  await expect
    .poll(lines)
    .toMatchObject([
      { msg: "Run started", conversationId: id, ownerId: "owner" },
      { msg: "Run paused", cause: "key" },
      { msg: "Run resumed" },
      { msg: "Run ended", outcome: "finished", usage: { inputTokens: 70 } },
      { level: "warn", spans: 2 },
    ]);
  expect(server.output()).not.toContain("private");
});

test("an endpoint that is no URL is refused at start-up", async () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: "collector" };
  await expect(startServer({ env })).rejects.toThrow("must be an http or https URL");
});
