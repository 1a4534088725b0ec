import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { addMember } from "../test/support/server/members.ts";
import { readEvents } from "../test/support/server/sse.ts";
import { chatOf, expectStatus, fileTasks, gate, plays, say, smallTeam, startChat } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

async function expectSameAfterReload(page: Page): Promise<void> {
  const shown = await chatOf(page).innerText();
  await page.reload();
  await expect(chatOf(page)).toHaveText(shown, { useInnerText: true });
}

test("after being offline while ten tasks finish, the page equals a fresh load", async ({ page, context, launch }) => {
  const work = gate();
  async function* report() {
    yield "Ten are filed, ";
    await work.opened;
    yield "and that is all.";
  }
  const server = await launch({
    files: smallTeam(),
    script: async (request) => {
      if (plays(request, "helper")) return work.opened.then(() => ({ text: "Done." }));
      if (request.lastText === "Go") return fileTasks(Array.from({ length: 10 }, (_, n) => `Job ${n}`));
      return { text: request.messages.at(-1)?.role === "tool" ? report() : "Heard." };
    },
  });
  const id = await say(page, "Go");
  await expect(chatOf(page).getByText("Ten are filed,")).toBeVisible();

  await context.setOffline(true);
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  work.open();
  await server.api.until(id);
  await expect(chatOf(page).getByText("0 of 10 tasks done", { exact: true })).toBeVisible();
  await context.setOffline(false);

  await expectStatus(page, "Idle");
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await expect(chatOf(page).getByText("10 of 10 tasks done")).toBeVisible();
  await expect(chatOf(page).getByText("Ten are filed")).toHaveText(["Ten are filed, and that is all."]);
  await expectSameAfterReload(page);
});

test("a reply cut off by a server restart starts over, with no doubled text", async ({ page, launch }) => {
  const rest = gate();
  async function* whole() {
    yield "Once upon";
    yield " a time";
    await rest.opened;
    yield ", the end.";
  }
  const server = await launch({
    files: smallTeam(),
    script: ({ index }) => (index === 0 ? { text: "Once upon", stall: true } : { text: whole() }),
  });
  await say(page, "Tell a story");
  const story = chatOf(page).getByText("Once upon");
  await expect(story).toBeVisible();
  await server.kill();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await server.restart();
  await expect(story).toHaveText(["Once upon a time"]);
  rest.open();
  await expectStatus(page, "Idle");
  await expect(story).toHaveText(["Once upon a time, the end."]);
  await expectSameAfterReload(page);
});

test("eight tabs all stay live, Stop works in the eighth, and another leads when the first closes", async ({
  page,
  context,
  launch,
}) => {
  test.slow();
  const server = await launch({
    files: smallTeam(),
    script: ({ lastText }) => ({ text: `Pondering ${lastText}`, stall: true }),
  });
  const tabs: { id: string; tab: Page }[] = [];
  for (let n = 0; n < 8; n++) {
    const id = await startChat(server, `riddle ${n}`);
    const tab = n === 0 ? page : await context.newPage();
    await tab.emulateMedia({ reducedMotion: "reduce" });
    await tab.goto(`${server.url}/c/${id}`);
    await expect(chatOf(tab).getByText("Pondering")).toHaveText(`Pondering riddle ${n}`);
    tabs.push({ id, tab });
  }
  const eighth = tabs.pop()?.tab as Page;
  await eighth.getByRole("button", { name: "Stop" }).click();
  await expect(chatOf(eighth).getByText("Stopped.", { exact: true })).toBeVisible();
  await expect(chatOf(page).getByText("Pondering")).toHaveText("Pondering riddle 0");

  await page.close();
  for (const { id, tab } of tabs.slice(1)) {
    await server.api.act(id, "stop");
    await expectStatus(tab, "Idle");
  }
  await server.api.fetch(`/api/sessions/${new URL(eighth.url()).pathname.slice("/c/".length)}`, { method: "DELETE" });
  await expect(eighth.getByText("This conversation is not here")).toBeVisible();
});

test("a reply's remote image and raw HTML neither load nor run, and its code is highlighted", async ({
  page,
  launch,
}) => {
  const hits: unknown[] = [];
  const remote = createServer((request, response) => response.end(String(hits.push(request.url))));
  await once(remote.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(remote.address() as AddressInfo).port}`;
  const html = `<img src="${url}/raw" onerror="document.title='ran'"><script>document.title='ran'</script>`;
  const text = [
    `![A chart](${url}/chart.png)`,
    "![Own](/icon.svg)",
    html,
    "[Click](javascript:alert(1))",
    "```js\nconst x = 1;\n```",
  ];
  await launch({ files: smallTeam(), script: () => ({ text: text.join("\n\n") }) });
  await say(page, "Draw");
  await expectStatus(page, "Idle");

  const reply = chatOf(page).getByRole("article").last();
  await expect(reply.locator(".hljs-keyword")).toHaveText("const");
  await expect(reply).toContainText(html);
  await expect(reply.locator("img, script")).toHaveCount(0);
  await expect(reply.getByRole("link")).toHaveText(["A chart"]);
  await expect(page).toHaveTitle("Draw · Musterboard");
  expect(hits).toEqual([]);
  remote.close();
});

test("a tab takes over the stream from a leader that the browser has frozen", async ({ page, context, launch }) => {
  const server = await launch({ files: smallTeam(), script: ({ lastText }) => ({ text: `Heard: ${lastText}` }) });
  const id = await say(page, "One");
  await expect(chatOf(page).getByText("Heard: One")).toBeVisible();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");

  const second = await context.newPage();
  await second.goto(`${server.url}/c/${id}`);
  await say(second, "Two");
  await expect(chatOf(second).getByText("Heard: Two")).toBeVisible();
  await devtools.detach();
  await second.close();
  await say(page, "Three");
  await expect(chatOf(page).getByText("Heard:")).toHaveText(["Heard: One", "Heard: Two", "Heard: Three"]);
});

test("another user's conversation is absent from the stream and cannot be exported", async ({ launch }) => {
  const server = await launch({ signIn: false });
  const id = await startChat(server, "Hello");
  const { api } = await addMember(server, "mia");
  const stream = await readEvents(await api.fetch(`/api/stream?follow=${id}:0`));
  const frames = await stream.until(({ data }) => data.id === id);
  expect(frames.map(({ data }) => data)).toEqual([{ kind: "list" }, { kind: "gone", id }]);
  await stream.close();
  expect((await api.fetch(`/api/sessions/${id}/export`)).status).toBe(404);
  expect((await api.fetch(`/api/stream?follow=${id}`)).status).toBe(400);
});
