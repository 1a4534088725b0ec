import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { studyTeam } from "./support/board.ts";
import { chatOf, expectAccessible, fileTasks, plays, say, smallTeam } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

const pathOf = (name: string) => `workforce/org/workers/${name}/WORKER.md`;
const read = (dir: string, path: string) => readFileSync(join(dir, path), "utf8");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

async function save(page: Page) {
  await button(page, "Save").click();
  await expect(page.getByRole("main").getByText("Saved", { exact: true })).toBeVisible();
}

test("a delegate added in the form takes a task, and the file keeps its comment and unknown key", async ({
  page,
  launch,
}) => {
  const files = smallTeam("# Reviewed each spring.\nowner-team: platform");
  const server = await launch({
    files,
    script(request) {
      if (plays(request, "spare")) return { text: "Counted 42." };
      if (request.lastText.includes("Counted 42.")) return { text: "The spare says 42." };
      return request.lastText.includes("Count them") && request.messages.length === 1
        ? fileTasks(["Count"], "spare")
        : { text: "Filed." };
    },
  });
  await page.goto(`${server.url}/workforce`);
  await expect(page.getByLabel("coordinator delegates to helper")).toBeAttached();
  await expectAccessible(page);
  await page.getByRole("link", { name: "coordinator", exact: true }).click();
  await button(page, "Add a delegate").click();
  await page.keyboard.type("spa");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("status", { name: "Task tools" })).toContainText(
    "It can file tasks for helper and spare.",
  );
  await expect(page.getByRole("complementary", { name: "Preview" })).toContainText("delegates: [helper, spare]");
  await expectAccessible(page);
  await save(page);
  expect(read(server.dir, pathOf("coordinator"))).toBe(
    files[pathOf("coordinator")]?.replace("[helper]", "[helper, spare]"),
  );

  await button(page, "Chat").click();
  const id = await say(page, "Count them");
  await expect(chatOf(page).getByText("The spare says 42.")).toBeVisible();
  expect((await server.api.snapshot(id)).boards[0]?.tasks).toMatchObject([{ assignee: "spare", status: "completed" }]);
});

test("a worker is created, and deleting one names who delegates to it", async ({ page, launch }) => {
  const { url, dir } = await launch({ files: smallTeam() });
  await page.goto(`${url}/workforce/new`);
  await field(page, "Name").fill("helper");
  await expect(page.getByText("The workspace has a worker with this id.")).toBeVisible();
  await field(page, "Name").fill("analyst");
  await page.getByLabel("Team", { exact: true }).fill("data");
  await button(page, "Create").click();
  await expect(field(page, "Description")).toHaveAccessibleDescription(/Say in a line what it does/);
  await field(page, "Description").fill("Reads: tables, mostly.");
  await button(page, "Create").click();
  await page.waitForURL(/worker=data\.analyst/);
  expect(read(dir, "workforce/teams/data/workers/analyst/WORKER.md")).toContain("Reads: tables, mostly.");

  await page.goto(`${url}/workforce/edit?worker=helper`);
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByRole("dialog")).toContainText("coordinator delegates to it");
  await button(page, "Delete").click();
  await expect(page.getByRole("link", { name: "data.analyst" })).toBeVisible();
  await expect(page.getByRole("link", { name: "helper" })).toHaveCount(0);
  expect(existsSync(join(dir, pathOf("helper")))).toBe(false);
});

test("unsaved edits outlive a reload, and a conflict loses neither version", async ({ page, launch }) => {
  const { url, dir } = await launch({ files: smallTeam() });
  const path = pathOf("helper");
  const onDisk = (from: string, to: string) => writeFileSync(join(dir, path), read(dir, path).replace(from, to));
  await page.goto(`${url}/workforce/edit?worker=helper`);
  await field(page, "Description").fill("Mine.");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(field(page, "Description")).toHaveValue("Mine.");

  onDisk("You play helper.", "Changed on disk.");
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "Saved meanwhile", exact: true })).toContainText("Changed on disk.");
  expect(read(dir, path)).not.toContain("Mine.");
  await expectAccessible(page);
  await button(page, "Combine both").click();
  await save(page);
  expect(read(dir, path)).toMatch(/Mine\..*Changed on disk\./s);

  await field(page, "Description").fill("Mine again.");
  onDisk("Mine.", "Theirs.");
  await button(page, "Save").click();
  await button(page, "Combine both").click();
  await expect(field(page, "File text")).toHaveValue(/Mine again\..*Theirs\./s);
  await button(page, "Save").click();
  await expect(page.getByText("Not saved. Both versions changed these lines.").first()).toBeVisible();
  expect(read(dir, path)).not.toContain("Mine again.");
});

test("a broken file shows its line and fix while the rest work, and is mended as text", async ({ page, launch }) => {
  const broken = "---\ndescription: Routes.\nflow: coordinator\nrouting: loudest\n---\nRoute.\n";
  const { url, dir } = await launch({ files: { ...smallTeam(), [pathOf("desk")]: broken } });
  await page.goto(`${url}/workforce`);
  const problems = page.getByRole("region", { name: "Files that did not load" });
  await expect(problems).toContainText(/desk\/WORKER\.md, line 4.*best-fit/);
  await expect(button(page, "Chat with helper")).toBeEnabled();
  await problems.getByRole("link", { name: "Mend" }).click();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("Line 4");
  await field(page, "File text").fill(broken.replace("loudest", "everyone"));
  await save(page);
  expect(read(dir, pathOf("desk"))).toContain("routing: everyone");
  await button(page, "Chat").click();
  await expect(page.getByRole("combobox", { name: "Worker" })).toHaveText("desk");
});

test("the keyboard reaches the far end of a chart of a hundred workers", async ({ page, launch }) => {
  const ring = Array.from({ length: 100 }, (_, n) => [
    pathOf(`w${n}`),
    `---\ndescription: One of many.\ndelegates: [w${(n + 1) % 100}]\n---\n`,
  ]);
  const { url } = await launch({ files: Object.fromEntries(ring) });
  await page.goto(`${url}/workforce`);
  const last = page.locator(".react-flow__node-worker").last();
  await expect(last).toBeAttached();
  await expect(last).not.toBeInViewport();
  await button(page, "Zoom out").focus();
  await page.keyboard.press("Shift+Tab");
  await expect(page.locator(".react-flow__viewport")).toHaveAttribute("style", /translate\(24px, -\d/);
  await expect(last).toBeInViewport();
});

test("a skill is found among a thousand, and only its agent's edit is written", async ({ page, launch }) => {
  const path = "skills/study/SKILL.md";
  const study =
    "---\ndescription: Studies.\nagents:\n  # Keep it short.\n  reader:\n    prompt: Read it.\n---\nPlan.\n";
  const many = Array.from({ length: 999 }, (_, n) => [
    `skills/other-${n}/SKILL.md`,
    `---\ndescription: Number ${n}.\n---\nDo it.\n`,
  ]);
  const { url, dir } = await launch({ files: { ...smallTeam(), ...Object.fromEntries(many), [path]: study } });
  await page.goto(`${url}/skills`);
  await field(page, "Search skills").fill("reader");
  await expect(page.getByText("1 of 1000")).toBeVisible();
  await page.getByRole("link", { name: /^study/ }).click();
  await page.locator("summary", { hasText: "reader" }).click();
  await field(page, "Prompt").fill("");
  await expect(field(page, "Prompt")).toHaveAccessibleDescription(/An agent needs a prompt/);
  await field(page, "Prompt").fill("Read it twice.");
  await expectAccessible(page);
  await save(page);
  expect(read(dir, path)).toBe(study.replace("Read it.", "Read it twice."));
});

test("a worker is renamed from its form, and whoever delegated to it still does", async ({ page, launch }) => {
  const { url } = await launch({ files: smallTeam() });
  await page.goto(`${url}/workforce/edit?worker=helper`);
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await field(page, "New name").fill("spare");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("The workspace has a worker with this id.");
  await field(page, "New name").fill("ops.aide");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "ops.aide", exact: true })).toBeVisible();
  await expect(page.getByText("Works for coordinator")).toBeVisible();
});

test("an agent's prompt is moved to a new file, which is written from the skill's form", async ({ page, launch }) => {
  const { url, dir } = await launch({ files: studyTeam });
  await page.goto(`${url}/skills/edit?skill=study`);
  await page.locator("summary", { hasText: "writer" }).click();
  await page.getByRole("radio", { name: "In a file" }).click();
  await field(page, "Prompt").fill("agents/writer.md");
  await page.getByRole("link", { name: "Open the file" }).click();
  await field(page, "File text").fill("Write in verse.");
  await save(page);
  await page.getByRole("link", { name: "study", exact: true }).click();
  await expect(page.getByText("Unsaved edits", { exact: true })).toBeVisible();
  await save(page);
  expect(read(dir, "skills/study/agents/writer.md")).toBe("Write in verse.");
  expect(read(dir, "skills/study/SKILL.md")).toContain("prompt-ref: agents/writer.md");
});
