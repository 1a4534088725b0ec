import { expect, test } from "vitest";
import { startEngine } from "../../test/support/engine.ts";
import { writeStarter } from "../definitions/starter.ts";
import { DEMO_FOOTER } from "../journal/reply.ts";
import { keySentences } from "./words.ts";

async function ask(worker: string, message: string, files: Record<string, string> = {}) {
  const engine = await startEngine({});
  await writeStarter(engine.dir);
  const chat = await engine.chat(worker);
  for (const [path, text] of Object.entries(files)) {
    await engine.node.runtime.attach(chat.caller, path, new TextEncoder().encode(text));
  }
  const snapshot = await chat.say(message, { files: Object.keys(files) });
  const answer = snapshot.messages.at(-1);
  return { engine, chat, snapshot, answer, tasks: await chat.tasks() };
}

test("a question becomes research side by side and a write-up, and the answer says it is the demo's", async () => {
  const { snapshot, tasks, answer } = await ask("coordinator", "Research heat pumps for old houses");
  expect(snapshot.outcome).toBe("finished");
  expect(tasks.map((task) => task.assignee)).toEqual(["researcher", "researcher", "researcher", "writer"]);
  expect(answer?.text).toContain("Heat pumps for old houses");
  expect(answer?.text).toContain(DEMO_FOOTER);
});

test("a comparison's scout files an analyst for each thing that the user named", async () => {
  const { tasks, answer } = await ask("coordinator", "Compare Postgres, SQLite and DuckDB for a small analytics app");
  expect(tasks.filter((task) => task.assignee === "analyst").map((task) => task.title)).toEqual([
    "Postgres",
    "SQLite",
    "DuckDB",
  ]);
  expect(tasks.every((task) => task.status === "completed")).toBe(true);
  expect(answer?.text).toContain("| DuckDB |");
});

test("the things in a question of how they compare become titles", async () => {
  const { tasks } = await ask("research.lead", "Research how heat pumps, gas boilers and eBikes compare");
  expect(tasks.slice(0, 3).map((task) => task.title)).toEqual(["Heat pumps", "Gas boilers", "eBikes"]);
});

test("attachments are read as tool tasks, and the report quotes them", async () => {
  const files = {
    "north.txt": "Sales in the north rose 12% in March. Staff liked the new office.",
    "south.md": "Sales in the south fell 4%.",
  };
  const { engine, chat, tasks } = await ask("coordinator", "How did sales go?", files);
  expect(tasks.map((task) => task.assignee)).toEqual(["readFile", "analyst", "readFile", "analyst", "writer"]);
  const report = new TextDecoder().decode((await engine.node.runtime.file(chat.caller, "report.md")).bytes);
  expect(report).toContain("Sales in the north rose 12% in March.");
  expect(report).toContain("Sales in the south fell 4%.");
});

test("a file that cannot be read is named, and the report covers the others", async () => {
  const files = { "north.txt": "Sales in the north rose 12% in March.", "torn.pdf": "%PDF-1.4" };
  const { engine, chat, answer } = await ask("coordinator", "How did sales go?", files);
  const report = new TextDecoder().decode((await engine.node.runtime.file(chat.caller, "report.md")).bytes);
  expect(report).toMatch(/north rose 12%.*Not read: torn\.pdf/s);
  expect(answer?.text).toMatch(/^Saved \*\*report\.md.*- Open torn\.pdf: torn\.pdf /s);
});

test("key sentences are prose, and never a page marker or a heading", () => {
  const text = "[PDF page 1]\n# Sales in 2026\nSales rose.\n[PDF page 2]\nCosts fell.";
  expect(keySentences(text, "", 5)).toEqual(["Sales rose.", "Costs fell."]);
});

test("triage ranks each item on the default worker, the worst first", async () => {
  const { tasks, answer } = await ask("triage", "- Typo on the about page\n- Customers are charged twice");
  expect(tasks.map((task) => task.assignee)).toEqual([undefined, undefined]);
  expect(answer?.text).toMatch(/charged twice \| Now.*\n.*about page \| Later/);
});

test("the engineering lead splits its task, and the manager reports the result", async () => {
  const { engine, tasks, answer, snapshot } = await ask("eng.manager", "Build a rate limiter");
  expect(tasks).toMatchObject([{ assignee: "eng.lead", status: "completed" }]);
  const pieces = await engine.session(tasks[0]?.sessionId ?? "").tasks();
  expect(pieces.map((piece) => piece.assignee)).toEqual(["eng.coder", "eng.coder", "eng.coder", "eng.reviewer"]);
  expect(answer?.text).toContain("rate limiter");
  expect(snapshot.outcome).toBe("finished");
});

test("a second request to a team is filed beside the first", async () => {
  const { chat } = await ask("eng.manager", "Build a rate limiter");
  await chat.say("Build a cache");
  expect((await chat.tasks()).map(({ status }) => status)).toEqual(["completed", "completed"]);
});

test("the research team writes up and checks what its researchers found", async () => {
  const { tasks } = await ask("research.lead", "Why are eggs dear?");
  expect(tasks.slice(-2)).toMatchObject([
    { assignee: "research.writer" },
    { assignee: "research.checker", status: "completed" },
  ]);
});

test.each([
  ["I was charged twice and want a refund", "support.billing"],
  ["The app crashes when signing in", "support.technical"],
  ["Lovely weather", "support.general"],
])("the desk sends %j to %s", async (message, author) => {
  expect((await ask("support.desk", message)).answer).toMatchObject({ role: "assistant", author });
});

test("small things are answered without a board", async () => {
  const sum = await ask("coordinator", "What is 12 * (3 + 4)?");
  expect(sum.answer?.text).toContain("84");
  expect([...sum.tasks, ...(await ask("coordinator", "hello")).tasks]).toEqual([]);
});
