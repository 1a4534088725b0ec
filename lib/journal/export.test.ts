import { expect, test } from "vitest";
import { startEngine } from "../../test/support/engine.ts";
import { writeStarter } from "../definitions/starter.ts";
import { parseEvent } from "./events.ts";
import { exportJson, exportMarkdown } from "./export.ts";
import { replay } from "./reduce.ts";

test("a Markdown export holds no image or HTML that a model wrote", async () => {
  const engine = await startEngine({ script: () => ({ text: "![a](https://a.example/b) <img src=x> `<b>`" }) });
  await writeStarter(engine.dir);
  const chat = await engine.chat("coordinator");
  await chat.say("Hello");
  const state = replay(chat.id, (await engine.node.store.journal.read(chat.id)).map(parseEvent));
  expect(exportMarkdown(state)).toContain("&#33;[a](https://a.example/b) &lt;img src=x> `<b>`");
});

test("an export holds the chat and the whole output of every board, pieces included", async () => {
  const engine = await startEngine({});
  await writeStarter(engine.dir);
  const chat = await engine.chat("eng.manager");
  await chat.say("Build a rate limiter");
  const state = replay(chat.id, (await engine.node.store.journal.read(chat.id)).map(parseEvent));
  const [top] = await chat.tasks();
  const pieces = await engine.session(top?.sessionId ?? "").tasks();

  const { messages, boards, sessions } = exportJson(state);
  expect(messages[0]).toMatchObject({ role: "user", text: "Build a rate limiter" });
  expect(boards).toMatchObject([
    { worker: "eng.manager", tasks: [{ output: top?.output }] },
    { worker: "eng.lead", piecesOf: top?.id, tasks: pieces.map(({ output }) => ({ output })) },
  ]);
  expect(sessions).toHaveLength(1 + pieces.length);

  const markdown = exportMarkdown(state);
  expect(markdown).toContain("### eng.manager (demo model)");
  expect(markdown).toContain(`## Board of eng.lead: pieces of ${top?.id}`);
  expect(markdown).toContain(JSON.stringify(top?.output, null, 2));
  for (const { output } of pieces) expect(markdown).toContain(output);
});
