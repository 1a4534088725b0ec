import {
  chatOf,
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

test("a worker's question reaches the inbox and the tab's title, and is answered in place", async ({
  page,
  launch,
}) => {
  const server = await launch({
    files: smallTeam(),
    script: (request) => {
      if (!plays(request, "helper"))
        return request.lastText === "Paint it" ? fileTasks(["Paint the fence"]) : { text: "Noted." };
      const asked = request.messages.some(({ role }) => role === "tool");
      return asked
        ? { text: request.lastText }
        : { calls: [{ name: "parkOnQuestion", input: { question: "Which colour?" } }] };
    },
  });
  const id = await startChat(server, "Paint it");
  await expect(page).toHaveTitle("(1) Musterboard");
  await sidebarOf(page).getByRole("link", { name: "Inbox 1" }).click();
  await expect(page).toHaveTitle("(1) Inbox · Musterboard");
  await expectAccessible(page);
  await page.getByRole("link", { name: /Which colour/ }).click();

  const card = chatOf(page).getByRole("region", { name: "Question" });
  await expect(card).toContainText(/helper has a question.*Paint the fence.*Which colour\?/);
  await expect(page).toHaveTitle("(1) Paint it · Musterboard");
  await expectAccessible(page);
  await card.getByRole("textbox").fill("Sea green");
  await page.keyboard.press("Enter");
  await expect(card).toBeHidden();
  await expect(page).toHaveTitle("Paint it · Musterboard");
  await expectStatus(page, "Idle");
  expect((await server.api.snapshot(id)).boards[0]?.tasks[0]?.output).toContain("Sea green");
});

test("a tool waits for approval: denied, allowed once, then always; and a pause continues in one click", async ({
  page,
  launch,
}) => {
  const config = `
    import { tool } from "ai";
    import { z } from "zod";
    const inputSchema = z.object({ to: z.string() });
    const mail = tool({ description: "Mails.", inputSchema, needsApproval: true, execute: ({ to }) => "Mailed " + to });
    export default { tools: { mail }, limits: { budget: { calls: 4 } } };`;
  const names = ["ada", "ben", "cy", "di"];
  const { model } = await launch({
    files: { ...smallTeam("tools: [mail]"), "muster.config.ts": config },
    script: ({ index }) =>
      names[index] ? { calls: [{ name: "mail", input: { to: names[index] } }] } : { text: "All sent." },
  });
  await say(page, "Mail everyone");
  const card = chatOf(page).getByRole("region", { name: "Approval" });
  for (const [to, decision] of Object.entries({ ada: "Deny", ben: "Allow once", cy: "Always in this conversation" })) {
    await expect(card).toContainText("coordinator wants to use mail");
    await expect(card.getByRole("definition")).toHaveText(to);
    await card.getByRole("button", { name: decision }).click();
  }

  const pause = chatOf(page).getByRole("region", { name: "Paused" });
  await expect(pause).toContainText("Paused at the budget");
  await expectStatus(page, "Needs you");
  await pause.getByRole("button", { name: "Continue" }).click();
  await expect(chatOf(page).getByText("All sent.")).toBeVisible();
  await expect(chatOf(page)).toContainText("Paused earlier: ");
  expect(model?.requests.at(-1)?.raw.match(/Mailed \w+/g)).toEqual(["Mailed ben", "Mailed cy", "Mailed di"]);
});

test("a plan under review starts nothing until it is approved, and can be sent back first", async ({
  page,
  launch,
}) => {
  const { model } = await launch({
    files: smallTeam(),
    script: (request) => {
      if (plays(request, "helper")) return { text: "Done." };
      if (request.lastText === "Plan it") return fileTasks(["Dig"]);
      return request.lastText.includes("Water it too") ? fileTasks(["Water"]) : { text: "Filed." };
    },
  });
  await expect(page.getByRole("combobox", { name: "Worker" })).toContainText("coordinator");
  await page.getByRole("switch", { name: "Review the plan first" }).click();
  await say(page, "Plan it");
  const card = chatOf(page).getByRole("region", { name: "Plan review" });
  await card.getByRole("textbox").fill("Water it too");
  await card.getByRole("button", { name: "Send back" }).click();
  await expect(card).toContainText("A plan of 2 tasks");
  await expect(page.getByRole("switch", { name: "Review the plan first" })).toBeChecked();
  expect(model?.requests.filter((request) => plays(request, "helper"))).toEqual([]);
  await card.getByRole("button", { name: "Approve and start" }).click();
  await expect(chatOf(page).getByText("2 of 2 tasks done")).toBeVisible();
});
