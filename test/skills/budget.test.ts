import { expect, test } from "vitest";
import { monthOf } from "../../lib/journal/reduce-turn.ts";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { add, call, gate, lastWords, runBoard, runTeam, startTeam, tasksIn } from "../support/scripts.ts";

const plan = (count: number) => [...Array.from({ length: count }, (_, n) => add(`n${n}`)), runBoard];
const count = (snapshot: Snapshot, status: string) => tasksIn(snapshot).filter((task) => task.status === status).length;
const pausedBy = (words: string) => ({
  status: "waiting",
  needs: [{ kind: "pause", text: expect.stringContaining(words) }],
});

test("one budget covers the coordinator and its agents, counts calls in flight, and resume grants the same again", async () => {
  const slow = gate();
  const team = await startTeam({
    config: { limits: { budget: { calls: 3 } } },
    agent: () => slow.passed,
    lead: [plan(7)],
  });
  await team.send();
  await team.until(({ needs }) => needs.length > 0);
  slow.open();
  const paused = await team.until((snapshot) => count(snapshot, "completed") === 2);
  expect(paused).toMatchObject(pausedBy("3 model calls"));
  expect(tasksIn(paused).at(-1)?.whyIdle).toBe("Paused at the budget");
  expect(team.engine.model.requests).toHaveLength(3);

  await team.engine.restart();
  await team.act("resume");
  expect(await team.until((snapshot) => count(snapshot, "completed") === 5)).toMatchObject(pausedBy("3 model calls"));
  await team.act("resume");
  expect((await team.settled()).outcome).toBe("finished");
  expect(team.worked()).toHaveLength(7);
  expect(await team.act("resume")).toMatchObject({ error: expect.stringMatching(/^not_paused/) });
});

test("a run pauses at its limit of dollars, and the next run starts afresh", async () => {
  const team = await runTeam({
    config: { limits: { budget: { usd: 0.5 } } },
    agent: () => ({ text: "Dear", usage: { input: 1000, output: 1_000_000 } }),
    lead: [plan(1)],
  });
  expect(team.end).toMatchObject(pausedBy("$0.5"));
  await team.act("stop");
  expect((await team.say("Hello")).outcome).toBe("finished");
});

test("a model with no price and no usage is counted as unknown and estimated, and the token cap still holds", async () => {
  const team = await runTeam({
    env: { MUSTER_MODEL: "openai/homemade" },
    config: { limits: { budget: { tokens: 6000 } } },
    agent: () => ({ text: "word ".repeat(6000), usage: false }),
    lead: [plan(1)],
  });
  expect(team.end).toMatchObject({
    ...pausedBy("6,000 tokens"),
    usage: { calls: 2, unpricedCalls: 2, estimatedCalls: 1 },
  });
});

test("a message during a pause is answered, and the tasks stay paused", async () => {
  const team = await runTeam({
    config: { limits: { budget: { calls: 1 } } },
    lead: [plan(1), "We are paused.", "Still paused."],
  });
  expect(lastWords(await team.say("What happened?"))).toBe("We are paused.");
  expect(team.results()[1].hint).toMatch(/paused/i);
  const again = await team.say("And now?");
  expect(lastWords(again)).toBe("Still paused.");
  expect(again).toMatchObject(pausedBy("1 model call"));
  expect(team.worked()).toEqual([]);
  await team.act("resume");
  expect(count(await team.settled(), "completed")).toBe(1);
});

test("a message during a pause buys three model calls, and then its turn waits with the run", async () => {
  const look = [call("listTasks")];
  const team = await runTeam({ config: { limits: { budget: { calls: 1 } } }, lead: [plan(1), ...Array(9).fill(look)] });
  expect(await team.say("Do it yourself")).toMatchObject(pausedBy("1 model call"));
  await team.engine.restart();
  expect(await team.settled()).toMatchObject(pausedBy("1 model call"));
  expect(team.leadRequests()).toHaveLength(1 + 3);
  await team.say("Go on");
  expect(team.leadRequests()).toHaveLength(1 + 3 + 3);
});

test.for([
  { cause: "a refused key", error: { status: 401, message: "Incorrect API key" } },
  {
    cause: "an exhausted quota",
    error: { status: 429, code: "insufficient_quota", message: "You exceeded your quota" },
  },
])("$cause pauses the run once and fails no task", async ({ error }) => {
  let broken = true;
  const team = await runTeam({ agent: () => (broken ? { error } : undefined), lead: [plan(6)] });
  expect(team.end).toMatchObject({ status: "waiting", needs: [{ kind: "pause" }] });
  expect(team.end.messages.filter(({ role }) => role === "notice")).toHaveLength(1);
  broken = false;
  await team.act("resume");
  expect(count(await team.settled(), "completed")).toBe(6);
});

test("after a refused key held up only a reply, writing again tries again", async () => {
  const team = await runTeam({ lead: [{ error: { status: 401 } }] });
  expect(team.end.status).toBe("waiting");
  expect(await team.say("Fixed it")).toMatchObject({ status: "idle", outcome: "finished" });
});

test("the same work filed a fourth time pauses the run before it starts", async () => {
  const again = [call("addTask", { goal: "Try", assignee: "writer" }), runBoard];
  const team = await runTeam({ lead: [again, again, again, again] });
  expect(team.end).toMatchObject(pausedBy("fourth time"));
  expect(team.worked()).toHaveLength(3);
  await team.act("resume");
  expect(count(await team.settled(), "completed")).toBe(4);
});

test("the same work pauses the run even when each filing depends on the last", async () => {
  const link = (n: number) => [add(`n${n}`, { goal: "Try", deps: n > 0 ? [`n${n - 1}`] : [] }), runBoard];
  const team = await runTeam({ lead: Array.from({ length: 8 }, (_, n) => link(n)) });
  expect(team.end).toMatchObject(pausedBy("fourth time"));
  expect(team.worked()).toHaveLength(4);
});

test("one goal over different inputs, or over the results of different tasks, is not the same work", async () => {
  const pages = [1, 2, 3, 4].flatMap((n) => [
    add(`get${n}`, { goal: "Get", input: n }),
    add(`read${n}`, { goal: "Read", deps: [`get${n}`] }),
    add(`sum${n}`, { goal: "Sum up", deps: [`read${n}`] }),
  ]);
  expect((await runTeam({ lead: [[...pages, runBoard]] })).end.outcome).toBe("finished");
});

test("a user's monthly cap pauses every conversation, and neither resume nor a message gets past it", async () => {
  let cap = 1;
  const team = await runTeam({
    monthlyCapOf: async () => cap,
    agent: () => ({ text: "Dear", usage: { input: 1000, output: 500_000 } }),
    lead: [plan(1)],
  });
  expect(team.end).toMatchObject(pausedBy("monthly"));
  await team.act("resume");
  expect(await team.settled()).toMatchObject(pausedBy("monthly"));
  expect(await team.say("Please")).toMatchObject(pausedBy("monthly"));
  expect(await (await team.engine.chat()).say("Elsewhere")).toMatchObject(pausedBy("monthly"));
  expect(team.engine.model.requests).toHaveLength(2);
  cap = 100;
  await team.act("resume");
  expect((await team.settled()).outcome).toBe("finished");
});

test("what a reply had cost stays on the account when its conversation is deleted in mid-stream", async () => {
  const team = await startTeam({ lead: [{ text: "word ".repeat(500), stall: true }] });
  const { runtime, store } = team.engine.node;
  const updates = await runtime.follow(team.caller, 0, AbortSignal.timeout(30_000));
  await team.send();
  for await (const update of updates) if (JSON.stringify(update).includes("word word")) break;
  await runtime.deleteConversation(team.caller);
  expect((await store.conversations.spent("owner", monthOf(Date.now()))).usd).toBeGreaterThan(0);
});

test("under a monthly cap, an unpriced model pauses only where the user's own worker chose it", async () => {
  const naming = (model: string) => `---\ndescription: Helps.\nmodel: ${model}\n---\nHelp.\n`;
  const { engine } = await startTeam({
    env: { MUSTER_MODEL: "openai/homemade" },
    files: { "workforce/org/workers/shared/WORKER.md": naming("openai/unlisted") },
    monthlyCapOf: async (user) => (user === "member" ? 10 : undefined),
  });
  const ask = async (user: string, worker: string, model?: string) => {
    if (model) await engine.node.store.privateWorkers.save(user, worker, naming(model));
    return (await engine.chat(worker, user)).say("Hello");
  };
  expect(await ask("member", "mine", "openai/unlisted")).toMatchObject(pausedBy("openai/unlisted, which has no known"));
  expect(engine.model.requests).toEqual([]);
  expect((await ask("member", "usual", "openai/homemade")).outcome).toBe("finished");
  expect((await ask("member", "priced", "openai/gpt-5.4-mini")).outcome).toBe("finished");
  expect((await ask("member", "shared")).outcome).toBe("finished");
  expect((await ask("owner", "mine", "openai/unlisted")).outcome).toBe("finished");
});

test("an agent that inherited an unpriced model from a private worker stays paused when that worker changes", async () => {
  const { engine } = await startTeam({
    skill: "agents: { heir: { prompt: A., model: inherit } }",
    agent: (goal, { messages }) =>
      !goal && messages.length === 1 ? { calls: [add("a", { assignee: "heir" }), runBoard] } : undefined,
    monthlyCapOf: async () => 10,
  });
  const hire = (model: string) =>
    engine.node.store.privateWorkers.save(
      "member",
      "mine",
      `---\ndescription: Mine.\nskills: [team]\nmodel: ${model}\n---`,
    );
  await hire("openai/gpt-5.4-mini");
  const chat = await engine.chat("mine", "member");
  await chat.say("Go");
  await hire("openai/unlisted");
  await chat.act("rerunTask", { taskId: "a" });
  expect(await chat.settled()).toMatchObject(pausedBy("no known price"));
  await hire("openai/gpt-5.4-mini");
  await engine.node.runtime.roster("member");
  await chat.act("resume");
  expect(await chat.settled()).toMatchObject(pausedBy("no known price"));
  expect(engine.model.requests.map(({ model }) => model)).not.toContain("unlisted");
});

test("under a rate limit nobody retries early, the tasks say why they wait, and all finish in one attempt", async () => {
  const full = gate();
  const notBefore = new Map<string, number>();
  let busy = 0;
  const team = await startTeam({
    lead: [plan(8)],
    async agent(goal) {
      if (performance.now() < (notBefore.get(goal) ?? 0)) throw new Error("Retried early");
      if (busy >= 2) {
        notBefore.set(goal, performance.now() + 200);
        return { error: { status: 429, headers: { "retry-after-ms": "200" } } };
      }
      busy++;
      await full.passed;
      busy--;
      return undefined;
    },
  });
  const updates = await team.engine.node.runtime.follow(team.caller, 0, AbortSignal.timeout(30_000));
  await team.send();
  for await (const update of updates)
    if ("progress" in update && update.progress.waiting?.includes("rate limit")) break;
  full.open();
  expect(tasksIn(await team.settled())).toMatchObject(Array(8).fill({ status: "completed", attempts: 1 }));
});

test("with room for one model call at a time, a waiting coordinator does not hold it", async () => {
  const team = await startTeam({ lead: [plan(3)], agent: () => ({ text: String(team.engine.model.openConnections) }) });
  team.settings.update({ providers: { openai: { maxInFlight: 1 } } });
  expect(tasksIn(await team.say("Go")).map(({ output }) => output)).toEqual(["1", "1", "1"]);
});
