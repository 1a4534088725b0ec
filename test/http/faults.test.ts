import { expect, onTestFinished, test } from "vitest";
import { planOf, startScripted } from "./workspace.ts";

const KEY = "sk-test-0123456789abcdefghijklmnop";

async function start(script, env = {}) {
  const scripted = await startScripted(script, { env });
  onTestFinished(scripted.close);
  return { ...scripted, api: scripted.server.api, id: await scripted.server.api.createSession() };
}

test("killed with two tasks done and two running, the run finishes unattended and repeats no finished step", async () => {
  const goals = ["quick-one", "quick-two", "slow-one", "slow-two"];
  let isRestarted = false;
  const work = ({ lastText }) => (lastText.includes("slow-") && !isRestarted ? { stall: true } : { text: "A result." });
  const { server, model, api, id } = await start(planOf(goals, work));
  const helperCalls = () => model.requests.filter(({ system }) => !system.includes("COORDINATOR"));

  await api.act(id, "run", { message: "Go" });
  await api.until(id, ({ boards }) => boards[0]?.tasks.filter(({ status }) => status === "completed").length === 2);
  await expect.poll(helperCalls).toHaveLength(4);
  await server.kill("SIGKILL");
  isRestarted = true;
  await server.restart();

  // Only the model is watched until the last call, so that no request wakes the conversation.
  await expect.poll(() => model.requests.at(-1).messages.at(-1).role).toBe("tool");
  const snapshot = await api.until(id);
  expect(snapshot).toMatchObject({ status: "idle", outcome: "finished" });
  expect(snapshot.boards[0].tasks).toMatchObject(goals.map((goal) => ({ goal, status: "completed", attempts: 1 })));
  expect(goals.map((goal) => helperCalls().filter(({ lastText }) => lastText.includes(goal)).length)).toEqual([
    1, 1, 2, 2,
  ]);
  expect(model.requests).toHaveLength(8);
});

test("a refused key is named and the message kept, and the key that the provider repeats reaches nothing", async () => {
  const refuse = () => ({ error: { status: 401, message: `Incorrect API key provided: ${KEY}` } });
  const { server, api, id } = await start(refuse, { OPENAI_API_KEY: KEY, MUSTER_LOG_LEVEL: "trace" });
  await api.act(id, "run", { message: "Keep my words" });
  const snapshot = await api.until(id);
  expect(snapshot).toMatchObject({
    status: "waiting",
    needs: [{ kind: "pause", text: expect.stringMatching(/key/i) }],
  });
  expect(snapshot.messages[0].text).toBe("Keep my words");

  await expect.poll(() => api.json("GET", "/api/inbox")).toMatchObject({ conversations: [{ id }] });
  const paths = [`sessions/${id}`, `sessions/${id}/journal`, `sessions/${id}/transcript`, "sessions", "inbox"];
  const seen = await Promise.all(paths.map((path) => api.json("GET", `/api/${path}`)));
  expect(JSON.stringify(seen) + server.output()).not.toContain(KEY.slice(8));
});

test("an unreachable model server is named and the message kept", async () => {
  const { model, api, id } = await start(() => ({ text: "Never sent." }));
  await model.close();
  await api.act(id, "run", { message: "Keep my words" });
  const { messages, needs } = await api.until(id);
  expect(messages[0].text).toBe("Keep my words");
  expect(JSON.stringify([messages, needs])).toContain(new URL(model.url).host);
});
