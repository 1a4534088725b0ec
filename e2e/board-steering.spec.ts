import {
  boardOf,
  choose,
  goalOf,
  inspectorOf,
  planning,
  sectionOf,
  studyTeam,
  taskOf,
  tasksOf,
  threeTasks,
} from "./support/board.ts";
import { chatOf, expectAccessible, gate, say } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

test("a task is blocked, unblocked, reassigned, reprioritised, added by hand and cancelled", async ({
  page,
  launch,
}) => {
  const { api } = await launch({
    files: studyTeam,
    script: planning(threeTasks, (goal) => (goal.includes("north") ? { stall: true } : undefined)),
  });
  const id = await say(page, "Go");
  const inspector = inspectorOf(page);
  const brief = taskOf(page, "brief");
  await brief.click();
  await inspector.getByRole("button", { name: "Block", exact: true }).click();
  await expect(brief).toContainText("Blocked");
  await inspector.getByRole("button", { name: "Unblock" }).click();
  await expect(brief).toContainText("Pending");
  await choose(page, inspector.getByRole("combobox", { name: "Assignee" }), "reader");
  await expect(brief).toContainText("reader");
  await inspector.getByRole("spinbutton", { name: "Priority" }).fill("7");
  await page.keyboard.press("Enter");
  await api.until(id, ({ boards }) => boards[0]?.tasks[2]?.priority === 7);

  await page.getByRole("button", { name: "Add a task" }).click();
  const dialog = page.getByRole("dialog", { name: "Add a task" });
  await dialog.getByRole("textbox", { name: "Goal" }).fill("Total the rainfall");
  await choose(page, dialog.getByRole("combobox", { name: "Assignee" }), "calculate");
  await dialog.getByRole("textbox", { name: "Input" }).fill("{ expression");
  await expect(dialog).toContainText("This is not valid JSON.");
  await expect(dialog.getByRole("button", { name: "Add task" })).toBeDisabled();
  await dialog.getByRole("textbox", { name: "Input" }).fill('{ "expression": "600 * 7" }');
  await choose(page, dialog.getByRole("button", { name: "Add a dependency" }), "south");
  await dialog.getByRole("button", { name: "Add task" }).click();
  await expect(sectionOf(page, "Output")).toContainText("4200");
  await expect(sectionOf(page, "Waits for")).toContainText("Read the south report");

  await test.step("a tool task is re-run with another input", async () => {
    await inspector.getByRole("button", { name: "Re-run" }).click();
    await page.getByRole("dialog").getByRole("textbox", { name: "Input" }).fill('{ "expression": "600 * 8" }');
    await page.getByRole("button", { name: "Re-run 1 task" }).click();
    await expect(sectionOf(page, "Output").getByRole("insertion")).toHaveText("4800");
  });

  await page.getByRole("radio", { name: "List" }).click();
  await taskOf(page, "north").click();
  await inspector.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("dialog")).toContainText("1 task behind it will be stranded.");
  await page.getByRole("button", { name: "Cancel the task" }).click();
  await expect(taskOf(page, "north")).toContainText("Cancelled");
  await expect(brief).toContainText("Stranded behind north, which was cancelled");
});

test("a re-run refreshes only a task and its dependents, and its output is compared with the old", async ({
  page,
  launch,
}) => {
  const limited = { error: { status: 429, headers: { "retry-after": "50" } } };
  const { api, model } = await launch({
    files: studyTeam,
    script: planning(threeTasks, (goal) => (goal === "Hurry" ? limited : undefined)),
  });
  const id = await say(page, "Go");
  await expect(taskOf(page, "brief")).toContainText("Done");
  await taskOf(page, "north").click();
  await inspectorOf(page).getByRole("button", { name: "Re-run" }).click();
  const dialog = page.getByRole("dialog", { name: "Re-run from here" });
  await expect(dialog.getByRole("listitem")).toHaveText([/Read the north report/, /Write the brief/]);
  await dialog.getByRole("textbox", { name: "Goal" }).fill("Read the east report");
  await dialog.getByRole("button", { name: "Re-run 2 tasks" }).click();

  await expect(sectionOf(page, "Output").getByRole("deletion")).toHaveText("north");
  await expect(sectionOf(page, "Output").getByRole("insertion")).toHaveText("east");
  await expect(taskOf(page, "t_5")).toContainText(/Done.*Run 2.*Write the brief/);
  expect(model?.requests.filter((request) => goalOf(request).includes("south"))).toHaveLength(1);
  await expect(tasksOf(page)).toHaveCount(3);
  await page.getByRole("radio", { name: "List" }).click();
  await page.getByRole("button", { name: "2 superseded" }).click();
  await expect(tasksOf(page)).toHaveText([/north.*Superseded/, /east.*Run 2/, /south/, /Superseded/, /Run 2/]);
  await expectAccessible(page);

  await api.act(id, "rerunTask", { taskId: "t_5", goal: "Hurry" });
  await expect(taskOf(page, "t_6")).toContainText(/Waiting.*Run 3.*rate.limit/i);
});

test("a plan under review is edited and approved, and the next is sent back", async ({ page, launch }) => {
  const hold = gate();
  const { api, model } = await launch({
    files: studyTeam,
    script: planning(threeTasks, (goal) => (goal.includes("south") ? hold.opened.then(() => undefined) : undefined)),
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.getByRole("switch", { name: /review/i }).click();
  const id = await say(page, "Go");
  const bar = page.getByRole("region", { name: "Review this plan" });
  await expect(bar).toBeVisible();
  await expect(taskOf(page, "brief")).toContainText("Waiting for plan review");
  await expectAccessible(page);

  const handle = (task: string, end: string) => page.locator(`.react-flow__handle.${end}[data-nodeid=${task}]`);
  await handle("brief", "source").dragTo(handle("north", "target"));
  await expect(page.getByText("“Write the brief” already waits for “Read the north report”").first()).toBeVisible();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("button", { name: "Remove the edge from south to brief" }).click();
  await expect(page.locator(".react-flow__edge")).toHaveCount(1);
  await handle("south", "source").dragTo(handle("north", "target"));
  await expect(page.locator(".react-flow__edge")).toHaveCount(2);

  await taskOf(page, "brief").press("Enter");
  await page.getByRole("button", { name: "Stop waiting for north" }).press("Enter");
  await expect(sectionOf(page, "Waits for")).toContainText("Nothing.");
  await page.getByRole("button", { name: "Add a dependency" }).press("Enter");
  await page.getByRole("combobox", { name: "Find a task" }).fill("south");
  await page.keyboard.press("Enter");
  await expect(sectionOf(page, "Waits for")).toContainText("Read the south report");
  await page.getByRole("button", { name: "Edit the goal" }).click();
  await page.getByRole("textbox", { name: "Goal" }).fill("Write a haiku");
  await page.getByRole("button", { name: "Save" }).click();
  await choose(page, inspectorOf(page).getByRole("combobox", { name: "Assignee" }), "reader");
  await expect(inspectorOf(page).getByRole("combobox", { name: "Assignee" })).toHaveText("reader");
  expect(model?.requests).toHaveLength(1);

  await bar.getByRole("button", { name: "Approve and start" }).click();
  await expect(boardOf(page).getByRole("button", { name: "1 running" })).toBeVisible();
  hold.open();
  await expect(sectionOf(page, "Output")).toContainText("Did: Write a haiku");
  expect((await api.until(id)).boards[0]?.tasks).toMatchObject([
    { id: "north", deps: ["south"] },
    { id: "south", deps: [] },
    { id: "brief", deps: ["south"], assignee: "reader" },
  ]);

  await page.getByRole("button", { name: "Close the inspector" }).click();
  await api.act(id, "run", { message: "Go", review: true });
  await bar.getByRole("button", { name: "Ask for changes" }).click();
  await bar.getByRole("textbox", { name: "Comment" }).fill("Too dear");
  await bar.getByRole("button", { name: "Send back" }).click();
  await expect(chatOf(page)).toContainText(/Heard: .*rejected.*Too dear/);
  await expect(boardOf(page).getByRole("button", { name: /\d (done|running)/ })).toHaveCount(0);
});

test("a task whose goal is rewritten loses its old title, and one whose goal is added to keeps it", async ({
  page,
  launch,
}) => {
  const titled = threeTasks.map((task) => ({ ...task, title: `About ${task.id}` }));
  await launch({ files: studyTeam, script: planning(titled) });
  await page.getByRole("switch", { name: /review/i }).click();
  await say(page, "Go");
  const goal = page.getByRole("textbox", { name: "Goal" });
  const title = inspectorOf(page).getByRole("heading").first();
  for (const [id, edited, shown] of [
    ["north", "Read the east report", "Read the east report"],
    ["south", "Read the south report twice", "About south"],
  ] as const) {
    await taskOf(page, id).click();
    await page.getByRole("button", { name: "Edit the goal" }).click();
    await goal.fill(edited);
    await page.getByRole("button", { name: "Save" }).click();
    await expect(taskOf(page, id)).toContainText(edited);
    await expect(title).toHaveText(shown);
  }

  await boardOf(page).getByRole("button", { name: "Approve and start" }).click();
  await inspectorOf(page).getByRole("button", { name: "Re-run" }).click();
  await goal.fill("Read the west report");
  await page.getByRole("button", { name: "Re-run 2 tasks" }).click();
  await expect(title).toHaveText("Read the west report");
  await expect(taskOf(page, "t_5")).toContainText("About brief");
});
