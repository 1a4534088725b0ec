import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "../test/support/model-server.ts";
import { choose } from "./support/board.ts";
import { chatOf, expectAccessible, say, smallTeam } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

const KEY = "sk-first-0123456789abcdef";
const NEW_KEY = "sk-second-0123456789abcdef";

test("a server is connected and answers, a refused key is replaced from the pause, and no key comes back", async ({
  page,
  launch,
}) => {
  let accepted = KEY;
  const model = await startModelServer(({ headers: { authorization } }) =>
    authorization === `Bearer ${accepted}`
      ? { text: "From the real model." }
      : { error: { status: 401, message: `Bad key: ${authorization}` } },
  );
  const server = await launch({ files: smallTeam() });
  const bodies: string[] = [];
  await page.route(/\/settings|\/api\/(?!stream)/, async (route) => {
    const response = await route.fetch();
    bodies.push(await response.text());
    await route.fulfill({ response });
  });
  await page.getByRole("link", { name: "Connect a real model" }).click();
  const another = page.getByRole("group", { name: "Another server" });
  await another.getByRole("button", { name: "Connect" }).click();
  await another.getByLabel("Address").fill(model.url);
  await another.getByLabel("API key").fill(KEY);
  await page.keyboard.press("Enter");
  await expect(page.getByText("local/scripted answered in")).toBeVisible();
  await expect(page.getByRole("button", { name: "Default model: local/scripted" })).toBeVisible();
  await expectAccessible(page);

  const local = page.getByRole("group", { name: "local" });
  await local.getByRole("button", { name: "Edit" }).click();
  await local.getByRole("button", { name: "Save and test" }).click();
  await expect(local.getByRole("button", { name: "Edit" })).toBeVisible();
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`]);

  accepted = NEW_KEY;
  await page.getByRole("link", { name: "Start a chat" }).click();
  await say(page, "Hello");
  await page.getByRole("link", { name: "Open settings" }).click();
  await local.getByLabel("API key").fill(NEW_KEY);
  await page.keyboard.press("Enter");
  await expect(page.getByText("local/scripted answered in")).toBeVisible();
  bodies.push(await page.content());
  await page.getByRole("link", { name: "Back to the paused run" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
  await expect(chatOf(page).getByText("From the real model.")).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  expect(
    [...bodies, await page.content(), server.output()].filter((text) => text.includes("0123456789abcdef")),
  ).toEqual([]);
  expect(bodies.join()).toContain('"hasKey":true');
  await model.close();
});

test("a server's images and API, and the timeout, are set and unset in the forms", async ({ page, launch }) => {
  const model = await startModelServer(() => ({ text: "Hello." }));
  const { url, dir } = await launch({ files: smallTeam() });
  const stored = () => JSON.parse(readFileSync(join(dir, ".muster/settings.json"), "utf8"));
  await page.goto(`${url}/settings`);
  await page.getByRole("group", { name: "Another server" }).getByRole("button", { name: "Connect" }).click();
  await page.getByLabel("Address").fill(model.url);
  for (const [images, expected] of [
    ["Send them", { seesImages: true, responsesApi: true }],
    ["Guess", {}],
  ] as const) {
    await page.getByText("More options").click();
    await choose(page, page.getByLabel("Attached images"), images);
    await page.getByRole("switch", { name: "Use the Responses API" }).click();
    await page.getByRole("button", { name: "and test" }).click();
    await expect(page.getByRole("group", { name: "local" }).getByRole("status").first()).not.toBeEmpty();
    await expect.poll(() => stored().providers.local).toEqual({ baseUrl: model.url, ...expected });
  }
  for (const seconds of [600, undefined]) {
    await page.getByLabel("Seconds of silence").fill(`${seconds ?? ""}`);
    await page.keyboard.press("Enter");
    await expect.poll(() => stored().idleSeconds).toBe(seconds);
    await page.reload();
  }
  await model.close();
});

test("a changed budget pauses a run, and fixed values say what fixes them", async ({ page, launch }) => {
  const config = "export default { limits: { budget: { usd: 3 } } };";
  const { url, api } = await launch({
    files: { ...smallTeam(), "muster.config.ts": config },
    script: () => ({ calls: [{ name: "listTasks" }] }),
  });
  await page.goto(`${url}/settings`);
  await expect(page.getByRole("group", { name: "OpenAI" })).toContainText("Set by OPENAI_BASE_URL");
  await expect(page.getByRole("button", { name: /^Default model/ })).toBeDisabled();
  await page.getByRole("link", { name: "Budget" }).click();
  await expect(page.getByLabel("US dollars")).toBeDisabled();
  await expect(page.getByLabel("US dollars")).toHaveAccessibleDescription(/muster\.config\.ts/);
  await page.getByLabel("Model calls").fill("2,5");
  await expect(page.getByRole("button", { name: "Save" })).toBeDisabled();
  await page.getByLabel("Model calls").fill("2");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Budget saved").first()).toBeVisible();

  const id = await api.createSession();
  await api.act(id, "run", { message: "Go on for ever" });
  expect((await api.until(id)).status).toBe("waiting");
  await expect(page.getByText("“Go on for ever” is paused")).toBeVisible();
});

test("search, a folder and a host are set up, and a failed MCP server says so", async ({ page, launch }) => {
  const mcp = JSON.stringify({ mcpServers: { notes: { command: "no-such-program" } } });
  const { url } = await launch({ files: { ...smallTeam(), ".mcp.json": mcp, "handbook/a.md": "A" } });
  await page.goto(`${url}/settings/tools`);
  await expect(page.getByText("Search is not offered to any worker")).toBeVisible();
  await expect(page.getByRole("region", { name: "MCP servers" })).toContainText("notes Failed");
  await page.getByLabel("Provider").click();
  await page.getByRole("option", { name: "Brave" }).click();
  await page.getByLabel("API key").fill(KEY);
  await page.keyboard.press("Enter");
  await expect(page.getByText("can search the web")).toBeVisible();

  await page.getByLabel("Folder path").fill("handbok");
  await page.keyboard.press("Enter");
  await expect(page.getByText("There is no folder at handbok")).toBeVisible();
  await page.getByLabel("Folder path").fill("handbook");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Host" }).fill("Wiki.Internal:8080");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Remove wiki.internal:8080" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("button", { name: "Remove handbook" })).toBeVisible();
  await expectAccessible(page);
});
