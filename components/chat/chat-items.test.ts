import { expect, test } from "vitest";
import { writeStarter } from "@/lib/definitions/starter.ts";
import { replay } from "@/lib/journal/reduce.ts";
import { DEMO_FOOTER } from "@/lib/journal/reply.ts";
import { startEngine } from "@/test/support/engine.ts";
import { chatItems, isDemo, withoutDemoFooter } from "./chat-items.ts";

async function open(worker: string) {
  const engine = await startEngine({});
  await writeStarter(engine.dir);
  const chat = await engine.chat(worker);
  async function read() {
    const events = await chat.events();
    const state = replay(chat.id, events);
    return { state, items: chatItems(state, events) };
  }
  return { chat, read };
}

test("a session board has one card, in the last run that filed on it, and its pieces have none", async () => {
  const { chat, read } = await open("eng.manager");
  await chat.say("Build a rate limiter");
  await chat.say("Thanks");
  await chat.act("addTask_tasks", { goal: "Build a cache", assignee: "eng.coder" });
  await chat.settled();
  const { items } = await read();
  const order = items.flatMap((item) => (item.type === "input" && item.kind === "message" ? item.text : item.type));
  expect(order.filter((kind) => kind !== "step" && kind !== "input")).toEqual([
    "Build a rate limiter",
    "Thanks",
    "board",
  ]);
});

test("a run's last three files come after its answer, and each file shows once, at its last version", async () => {
  const write = (path: string) => ({ calls: [{ name: "writeFile", input: { path, content: "Text" } }] });
  const engine = await startEngine({
    files: { "workforce/org/workers/writer/WORKER.md": "---\ndescription: Writes.\ntools: [writeFile]\n---\nWrite." },
    script: ({ index }) => ["report", "a", "b", "c", "report"].map(write)[index] ?? { text: "Here it is." },
  });
  const chat = await engine.chat("writer");
  await chat.say("Write a report");
  const events = await chat.events();
  const items = chatItems(replay(chat.id, events), events);
  const order = items.map((item) => (item.type === "file" ? `${item.file.path}@${item.file.version}` : item.type));
  expect(order.join(" ")).toBe("input step step a@1 step step step step b@1 c@1 report@2");
});

test("a run that leaves a task unrun ends with a line that says so", async () => {
  const { chat, read } = await open("eng.manager");
  await chat.act("addTask_tasks", { goal: "Nobody is assigned to this" });
  await chat.settled();
  expect((await read()).items.map(({ type }) => type)).toEqual(["board", "incomplete"]);
});

test("a delegate's answer is marked as the demo's when the demo wrote it", async () => {
  const { chat, read } = await open("support.desk");
  await chat.say("I was charged twice");
  const { state, items } = await read();
  expect(items.filter((item) => isDemo(state, item))).toMatchObject([{ kind: "answer", author: "support.billing" }]);
});

test("the demo's footer never shows, however much of it has streamed", () => {
  for (const length of [1, 20, DEMO_FOOTER.length]) {
    expect(withoutDemoFooter(`Done.\n\n${DEMO_FOOTER.slice(0, length)}`)).toBe("Done.");
  }
});
