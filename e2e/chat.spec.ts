import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import {
  chatOf,
  composerOf,
  expectAccessible,
  expectStatus,
  fileTasks,
  plays,
  say,
  sidebarOf,
  smallTeam,
  startChat,
} from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

async function download(page: Page, click: () => Promise<void>): Promise<{ name: string; text: string }> {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

test("a first run with the demo drains a board, is marked as the demo, and survives a restart", async ({
  page,
  launch,
}) => {
  const server = await launch();
  await page.getByRole("button", { name: /Research a question/ }).click();
  await expectAccessible(page);
  await composerOf(page).press("Enter");
  const chat = chatOf(page);
  await expect(chat.getByRole("button", { name: /4 of 4 tasks done/ })).toBeVisible();
  await expectStatus(page, "Idle");
  const answer = chat.getByRole("article").last();
  await expect(answer.getByRole("table")).toContainText("Baking quality");
  await expect(answer.getByText("Demo", { exact: true })).toBeVisible();
  await expect(answer.getByRole("link", { name: "Connect a real model" })).toHaveAttribute("href", "/settings");
  await expectAccessible(page);

  const before = await chat.innerText();
  await server.restart();
  await page.goto(server.url);
  await sidebarOf(page)
    .getByRole("link", { name: /electric ovens/ })
    .click();
  await expect(chat).toHaveText(before, { useInnerText: true });
});

test("twenty attachments become a deliverable with versions, a preview and a download", async ({ page, launch }) => {
  const write = (content: string) => ({ name: "writeFile", input: { path: "out/report #1.md", content } });
  await launch({
    files: smallTeam("tools: [readFile, writeFile]"),
    script: ({ index }) => {
      if (index === 0) return { calls: [{ name: "readFile", input: { path: "sales 19.csv" } }] };
      if (index === 1) return { calls: [write("# Draft")] };
      return index === 2 ? { calls: [write("# Sales\n\nThe north leads.")] } : { text: "Saved." };
    },
  });
  await expect(page.getByRole("combobox", { name: "Worker" })).toContainText("coordinator");
  await page.locator("input[type=file]").setInputFiles(
    Array.from({ length: 20 }, (_, n) => ({
      name: `sales ${n}.csv`,
      mimeType: "text/csv",
      buffer: Buffer.from(`region,sold\n"north, far",${n}00\n`),
    })),
  );
  await page.getByRole("button", { name: "Remove sales 0.csv" }).click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Dropped in."], "sales 1.csv"));
    return transfer;
  });
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await say(page, "Report on these");

  await chatOf(page)
    .getByRole("button", { name: /report #1.md Version 2/ })
    .click();
  const files = page.getByRole("dialog", { name: "Files" });
  const preview = files.getByRole("region", { name: "Preview" });
  await expect(preview.getByRole("heading")).toHaveText("Sales");
  await expect(files.getByRole("list", { name: "Attachments" }).getByRole("listitem")).toHaveCount(20);
  await expect(files.getByText("sales 1 (2).csv")).toBeAttached();
  await expectAccessible(page);
  expect(await download(page, () => files.getByRole("link", { name: "Download" }).click())).toEqual({
    name: "report #1.md",
    text: "# Sales\n\nThe north leads.",
  });
  await files.getByRole("combobox", { name: "Version" }).click();
  await page.getByRole("option", { name: "Version 1" }).click();
  await expect(preview.getByRole("heading")).toHaveText("Draft");
  await files.getByRole("button", { name: /sales 7.csv/ }).click();
  await expect(preview.getByRole("cell")).toHaveText(["north, far", "700"]);
});

test("conversations are renamed, searched, exported whole, opened from the palette and deleted", async ({
  page,
  launch,
}) => {
  const output = `${"A long finding. ".repeat(100)}The very end.`;
  const server = await launch({
    files: smallTeam(),
    script: (request) => {
      if (plays(request, "helper")) return { text: output };
      return request.lastText === "Study otters" ? fileTasks(["Count them"]) : { text: "They eat urchins." };
    },
  });
  await server.api.until(await startChat(server, "Study otters"));
  for (let n = 0; n < 44; n++) await server.api.createSession();
  const sidebar = sidebarOf(page);
  const rows = sidebar.getByRole("list", { name: "Conversations" }).getByRole("link");
  await expect(rows.first()).toHaveText("New chat");
  await rows.nth(39).scrollIntoViewIfNeeded();
  await expect(rows).toHaveCount(45);

  await sidebar.getByRole("searchbox").fill("URCHIN");
  await expect(rows).toHaveText([/Study otters.*They eat urchins/]);
  await sidebar.getByRole("button", { name: "Options for Study otters" }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Title" }).fill("Sea otters");
  await page.keyboard.press("Enter");
  await expect(rows).toHaveText([/^Sea otters/]);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: /^Inbox/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.type("sea ott");
  await expect(page.getByRole("option")).toHaveText([/Sea otters/]);
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("Sea otters · Musterboard");

  const choose = (item: string) => async () => {
    await page.getByRole("button", { name: "Conversation options" }).click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  expect(await download(page, choose("Export as Markdown"))).toEqual({
    name: "sea-otters.md",
    text: expect.stringContaining(output),
  });
  expect(JSON.parse((await download(page, choose("Export as JSON"))).text).boards[0].tasks[0].output).toBe(output);

  await choose("Delete")();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL(`${server.url}/`);
  await expect(sidebar.getByText("Nothing matches")).toBeVisible();

  await composerOf(page).press("Escape");
  await page.keyboard.type("gi");
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
});

test("a failed turn is retried, and a message that could not be sent is kept through a reload", async ({
  page,
  launch,
}) => {
  const server = await launch({
    files: smallTeam(),
    script: ({ index, raw }) =>
      index === 0
        ? { error: { status: 400, message: "The gears are jammed." } }
        : { text: `Heard: ${raw.match(/\b(First|Second)(?=")/g)?.at(-1)}` },
  });
  await say(page, "First");
  const chat = chatOf(page);
  await expect(chat.getByRole("alert")).toContainText("The gears are jammed");
  await chat.getByRole("button", { name: "Retry" }).click();
  await expect(chat.getByText("Heard: First")).toBeVisible();
  await expect(chat.getByRole("button", { name: "Retry" })).toBeHidden();
  await expect(page.getByRole("button", { name: /tokens.*cost unknown/ })).toBeVisible();

  await server.kill();
  await say(page, "Second");
  await expect(chat.getByText("Not sent. Cannot reach the Musterboard server.")).toBeVisible();
  await server.restart();
  await page.reload();
  await expect(composerOf(page)).toHaveValue("Second");
  await composerOf(page).press("Enter");
  await expect(chat.getByText("Heard: Second")).toBeVisible();
  await expect(chat.getByRole("article", { name: "Your message" })).toHaveText(["First", "Second"]);
  await expect(composerOf(page)).toHaveValue("");
});

test("a delegate added to one conversation takes its task, and other conversations are unchanged", async ({
  page,
  launch,
}) => {
  const server = await launch({
    files: smallTeam(),
    script: (request) => (request.lastText === "Go" ? fileTasks(["Polish the brass"], "spare") : { text: "Done." }),
  });
  await say(page, "Hello");
  await page.getByRole("button", { name: "Delegates" }).click();
  const dialog = page.getByRole("dialog", { name: "Delegates" });
  await dialog.getByRole("combobox", { name: "Add a worker" }).click();
  await page.getByRole("option", { name: /spare/ }).click();
  await dialog.getByRole("textbox", { name: "Note" }).fill("For brass");
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await dialog.getByRole("button", { name: "Remove helper" }).click();
  await expect(dialog.getByRole("listitem")).toHaveText(["spareFor brass"]);
  await dialog.getByRole("combobox", { name: "Fallback" }).click();
  await page.getByRole("option", { name: "spare" }).click();
  await expect(dialog.getByRole("combobox", { name: "Fallback" })).toHaveText("spare");
  await page.keyboard.press("Escape");

  await say(page, "Go");
  await chatOf(page)
    .getByRole("button", { name: /Polish the brass.*completed|completed.*Polish the brass/ })
    .click();
  await expect(page).toHaveURL(/task=t_1/);
  const other = await server.api.act(await server.api.createSession(), "listDelegates");
  expect(other).toMatchObject({ delegates: [{ worker: "helper" }] });
});

test("on a phone, the drawer and tabs reach everything, a slash completes a skill, and the theme is kept", async ({
  page,
  launch,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await launch();
  await expect(page.getByRole("combobox", { name: "Worker" })).toContainText("coordinator");
  await composerOf(page).fill("/comp");
  await composerOf(page).press("Enter");
  await expect(composerOf(page)).toHaveValue("/compare ");
  await say(page, "/compare tea and coffee");
  await chatOf(page).getByRole("button", { name: /^Plan/ }).click();
  await expect(chatOf(page)).toBeHidden();
  await page.getByRole("radio", { name: "Chat" }).click();
  await expect(composerOf(page)).toBeInViewport({ ratio: 1 });

  await page.getByRole("button", { name: "Open the menu" }).click();
  await page.getByRole("button", { name: /Account and theme/ }).click();
  await page.getByRole("radio", { name: "Dark" }).click();
  await page.keyboard.press("Escape");
  await sidebarOf(page).getByRole("link", { name: "Inbox" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Inbox");
  expect(await (await page.reload())?.text()).toContain('data-theme="dark"');
});
