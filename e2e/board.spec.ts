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
import { chatOf, expectAccessible, expectStatus, fileTasks, gate, plays, say, smallTeam } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

test("a request draws a graph, and a click shows a task's input, transcript, output, files and prompt", async ({
  page,
  launch,
}) => {
  const rest = gate();
  async function* findings() {
    yield "Rainfall is **up**. ";
    await rest.opened;
    yield `${"It rained a great deal. ".repeat(30)}The very end.`;
  }
  const { model } = await launch({
    files: studyTeam,
    script: planning(threeTasks, (goal, { messages }) => {
      if (!goal.includes("north")) return undefined;
      const note = { name: "writeFile", input: { path: "north.md", content: "Wet." } };
      return messages.length === 1 ? { calls: [note] } : { text: findings() };
    }),
  });
  await say(page, "Go");
  await expect(taskOf(page, "south")).toContainText(/Done.*Read the south report.*reader.*tok/);
  await expect(taskOf(page, "brief")).toContainText(/Pending.*Waiting for north/);
  await expect(page.locator(".react-flow__edge")).toHaveCount(2);
  await taskOf(page, "north").click();
  await expect(sectionOf(page, "Input")).toContainText('"region": "N-17"');
  await expect(sectionOf(page, "So far")).toContainText(/writeFile.*Rainfall is up\./);
  await expect(sectionOf(page, "Files")).toContainText("north.md");
  await expectAccessible(page);

  await test.step("the chat is answered while the board drains", async () => {
    await say(page, "How is it going?");
    await expect(chatOf(page)).toContainText("Heard: How is it going?");
    await expect(taskOf(page, "north")).toContainText("Running");
  });

  rest.open();
  await expect(sectionOf(page, "Output")).toContainText("The very end.");
  await expect(taskOf(page, "brief").getByRole("img", { name: "On the critical path" })).toBeVisible();
  await expect(taskOf(page, "south").getByRole("img", { name: "On the critical path" })).toBeHidden();
  const panel = inspectorOf(page).getByRole("tabpanel");
  await page.getByRole("tab", { name: "Transcript" }).click();
  await panel.getByText("writeFile").click();
  await expect(panel).toContainText('"content": "Wet."');
  await page.getByRole("tab", { name: "Prompt" }).click();
  const sent = model?.requests.filter((request) => goalOf(request).includes("north")) ?? [];
  expect(sent).toHaveLength(2);
  await expect(sectionOf(page, "System").locator("pre")).toHaveText(`${sent[0]?.system}`);
  await expect(sectionOf(page, "1. User").locator("pre")).toHaveText(`${sent[0]?.lastText}`);
  await page.getByRole("tab", { name: "Usage" }).click();
  await expect(panel.getByRole("row")).toHaveText([/Step/, /^1\./, /^2\./, /Total/]);
});

test("graph, timeline and list share a selection and a filter, and a replay shows the past", async ({
  page,
  launch,
}) => {
  await launch({
    files: studyTeam,
    script: planning(threeTasks, (goal) => (goal.includes("south") ? { text: "Half", finish: "length" } : undefined)),
  });
  await say(page, "Go");
  await expect(taskOf(page, "brief")).toContainText("Stranded behind south, which failed");
  await expectStatus(page, "Idle");
  await taskOf(page, "north").click();
  await page.getByRole("radio", { name: "Timeline" }).click();
  await expect(page.getByRole("list", { name: "Timeline" }).locator("[aria-current=true]")).toContainText("north");
  await expect(taskOf(page, "north").locator("[data-span=in_progress]")).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press("j");
  await expect(inspectorOf(page).getByRole("heading", { level: 3 })).toHaveText("Read the south report");
  await page.keyboard.press("3");
  await expect(page.getByRole("list", { name: "Task list" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("list", { name: "Task list" }).locator("[aria-current=true]")).toContainText("Failed");
  await page.getByRole("tab", { name: "Overview" }).press("Escape");
  await expect(taskOf(page, "south")).toBeFocused();
  await expect(inspectorOf(page)).toBeHidden();

  await boardOf(page).getByRole("button", { name: "1 failed" }).click();
  await expect(tasksOf(page)).toHaveText([/south/]);
  await choose(page, page.getByRole("combobox", { name: "Filter by assignee" }), "writer");
  await expect(boardOf(page)).toContainText("No task matches");
  await boardOf(page).getByRole("button", { name: "1 failed" }).click();
  await expect(tasksOf(page)).toHaveText([/Write the brief/]);
  await page.getByRole("radio", { name: "Graph" }).click();
  await expect(boardOf(page).locator("[inert] [data-task]")).toHaveCount(2);
  await page.getByRole("button", { name: "Clear" }).click();

  await taskOf(page, "north").click();
  await page.getByRole("button", { name: "Replay", exact: true }).click();
  const slider = page.getByRole("slider", { name: "Moment" });
  await slider.press("End");
  await expect(taskOf(page, "north")).toContainText("Done");
  await slider.press("Home");
  await expect(tasksOf(page)).toHaveText([/Pending.*north/]);
  await expect(sectionOf(page, "Output")).toBeHidden();
  await expect(inspectorOf(page).getByRole("button", { name: /Cancel|Block|Re-run|Edit/ })).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Add a task" })).toBeDisabled();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(taskOf(page, "south")).toContainText("Failed");
  await page.getByRole("button", { name: "Back to live" }).click();
  await expect(inspectorOf(page).getByRole("button", { name: "Re-run" })).toBeVisible();

  await test.step("the pane follows the newest board until one is picked", async () => {
    await page.getByRole("button", { name: "Close the inspector" }).click();
    const name = page.getByRole("navigation", { name: "Boards" }).getByRole("heading");
    await say(page, "Go");
    await expect(name).toHaveText("Plan 2");
    await page.getByRole("button", { name: "Switch board" }).click();
    await page.getByRole("menuitem", { name: /Plan 1/ }).click();
    await expect(name).toHaveText("Plan 1");
    await page.getByRole("button", { name: "Go to the newest" }).click();
    await expect(name).toHaveText("Plan 2");
  });
});

test("a board's only task, once split, opens into its pieces, where a question is answered and a piece is re-run", async ({
  page,
  launch,
}) => {
  const lead = "---\ndescription: Leads.\ndelegates: [spare]\n---\nYou play helper.\n";
  await launch({
    files: { ...smallTeam(), "workforce/org/workers/helper/WORKER.md": lead },
    script: (request) => {
      const first = request.messages.length === 1;
      if (plays(request, "coordinator")) return first ? fileTasks(["Build the shed"]) : { text: "Noted." };
      if (plays(request, "helper"))
        return first ? fileTasks(["Lay the floor", "Paint it"], "spare") : { text: "Built." };
      if (goalOf(request) === "Lay the floor")
        return request.raw.includes("earlier attempt") ? { text: "Oak boards." } : { text: "Pine", finish: "length" };
      return first ? { calls: [{ name: "parkOnQuestion", input: { question: "Which colour?" } }] } : { text: "Green." };
    },
  });
  await say(page, "Go");
  const crumbs = page.getByRole("navigation", { name: "Boards" });
  await expect(crumbs.getByRole("heading")).toHaveText("Build the shed");
  await crumbs.getByRole("button", { name: "Delegated tasks" }).click();
  await page.getByRole("button", { name: "Close the inspector" }).click();
  await page.getByRole("button", { name: "1/2 pieces done" }).click();
  await expect(crumbs.getByRole("heading")).toHaveText("Build the shed");
  await taskOf(page, "t_2").click();
  await inspectorOf(page).getByRole("textbox", { name: "Answer this task" }).fill("Green");
  await page.keyboard.press("Enter");
  await expect(taskOf(page, "t_2")).toContainText("Done");
  await expectStatus(page, "Idle");
  await expect(page.getByRole("button", { name: "Add a task" })).toBeDisabled();

  await taskOf(page, "t_1").click();
  await sectionOf(page, "Attempts").getByRole("button", { name: "Transcript" }).first().click();
  await expect(inspectorOf(page).getByRole("tabpanel")).toContainText("Pine");
  await page.getByRole("tab", { name: "Overview" }).click();
  await page.keyboard.press("r");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/Lay the floor/, /Build the shed.*above/]);
  await page.keyboard.press("Escape");

  await crumbs.getByRole("button", { name: "Delegated tasks" }).click();
  await sectionOf(page, "Output").getByText("Lay the floor").click();
  await expect(sectionOf(page, "Output")).toContainText(/Built\..*Oak boards\./);
  await page.setViewportSize({ width: 390, height: 780 });
  await page.getByRole("radio", { name: "Board" }).click();
  await expect(page.getByRole("button", { name: "Close the inspector" })).toBeInViewport();
  await expect(taskOf(page, "t_1")).toBeInViewport();
});
