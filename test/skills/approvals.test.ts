import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { taskBoard } from "../../lib/index.ts";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import {
  add,
  call,
  lastWords,
  resultsIn,
  runBoard,
  runTeam,
  startTeam,
  statuses,
  type TeamOptions,
  taskIn,
  wordTool,
} from "../support/scripts.ts";

const send = (word: string) => call("send", { word });

async function asking(options: TeamOptions) {
  const { words, tool } = wordTool(undefined, { needsApproval: true });
  const team = await runTeam({ ...options, config: { tools: { send: tool } } });
  expect(team.end.status).toBe("waiting");
  expect(words).toEqual([]);
  const decide = async (decision: string) => {
    const key = (await team.snapshot()).needs[0]?.key;
    expect(await team.act("decideApproval", { key, decision })).toEqual({ ok: true });
    return team.settled();
  };
  return { ...team, words, decide };
}

test("once allows one call, no declines one, and always allows the tool for the rest of the conversation", async () => {
  const team = await asking({ lead: [[send("a")], [send("b")], [send("c"), send("d")], [send("e")]] });
  await team.decide("once");
  await team.decide("no");
  expect((await team.decide("always")).status).toBe("idle");
  expect(team.words).toEqual(["a", "c", "d", "e"]);
  expect(team.results()[1]).toMatch(/^declined/);
  expect(await team.act("decideApproval", { key: team.end.needs[0]?.key, decision: "once" })).toMatchObject({
    ok: false,
  });
});

test("a tool task's wait says why and survives a restart, and a no fails the task", async () => {
  const task = (word: string) => add(word, { assignee: "send", input: { word } });
  const team = await asking({ lead: [[task("a"), task("b"), add("free"), runBoard]] });
  expect(taskIn(team.end, "a")?.whyIdle).toBe("Waiting for approval");
  await team.engine.restart();
  await team.decide("once");
  expect(statuses(await team.decide("no"))).toEqual({ a: "completed", b: "errored", free: "completed" });
  expect(team.words).toEqual(["a"]);
});

test("an agent's call waits for the user too, across a restart, and repeats no step", async () => {
  const team = await asking({
    skill: "agents: { mailer: { prompt: A., tools: [send] } }",
    lead: [[add("a", { assignee: "mailer" }), runBoard]],
    agent: (_, { messages }) => (messages.length === 1 ? { calls: [send("x")] } : undefined),
  });
  await team.engine.restart();
  expect((await team.decide("once")).outcome).toBe("finished");
  expect(resultsIn(team.requestFor("a"))).toEqual([{ word: "x" }]);
  expect(team.worked()).toEqual(["a", "a"]);
});

test("writing to the coordinator instead of approving its call declines the call", async () => {
  const team = await asking({ lead: [[send("a")], "Understood."] });
  expect(lastWords(await team.say("Do not send it"))).toBe("Understood.");
  expect(team.words).toEqual([]);
});

async function startSite() {
  const visited: string[] = [];
  const server = createServer((request, response) => {
    visited.push(request.url ?? "");
    response.writeHead(request.url === "/gone" ? 404 : 200, { "content-type": "text/plain" });
    response.end(`See http://${request.headers.host}/linked`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, visited, url: (path: string) => `http://${host}${path}` };
}

const awaited = ({ needs }: Snapshot) => needs.map(({ kind }) => kind);

test("once files are attached, an address needs approval unless the user or a tool supplied it", async () => {
  const site = await startSite();
  const get = (path: string) => add(path, { assignee: "httpGet", input: { url: site.url(path) } });
  const team = await startTeam({
    agent: () => ({ text: site.url("/made-up") }),
    lead: [
      [get("/early"), get("/gone"), runBoard],
      "One.",
      [
        get("/given"),
        get("/linked"),
        add("agent"),
        call("writeFile", { path: "n.txt", content: site.url("/made-up") }),
        runBoard,
      ],
      [call("readFile", { path: "n.txt" })],
      [get("/made-up"), runBoard],
    ],
  });
  team.settings.update({ privateHosts: [site.host] });
  expect(statuses(await team.say("Look around"))).toEqual({ "/early": "completed", "/gone": "errored" });
  await team.engine.node.runtime.attach(team.caller, "secret.txt", Buffer.from("Our plans"));
  const held = await team.say(`Read ${site.url("/given")}`, { files: ["secret.txt"] });
  expect(awaited(held)).toEqual(["approval"]);
  expect(site.visited.toSorted()).toEqual(["/early", "/given", "/gone", "/linked"]);
  await team.act("decideApproval", { key: held.needs[0]?.key, decision: "once" });
  expect(awaited(await team.settled())).toEqual([]);
  expect(site.visited.at(-1)).toBe("/made-up");
});

test("an address that an agent wrote inside a fixed board is still the model's", async () => {
  const site = await startSite();
  const url = site.url("/made-up");
  const team = await startTeam({
    config: { tools: { board: taskBoard({ name: "board", initialTasks: [{ goal: "Name an address" }] }).drain } },
    agent: () => ({ text: url }),
    lead: [[call("board")], [call("httpGet", { url })]],
  });
  team.settings.update({ privateHosts: [site.host] });
  await team.engine.node.runtime.attach(team.caller, "secret.txt", Buffer.from("Our plans"));
  expect(awaited(await team.say("Go"))).toEqual(["approval"]);
  expect(site.visited).toEqual([]);
});
