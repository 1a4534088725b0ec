import { boardOf, inspectorOf, sectionOf, tasksOf } from "./support/board.ts";
import { gate, plays, say, smallTeam } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

/** 500 tasks and 700 edges under one task that streams. The rest take two at a time: about 20 changes a second. */
const config = `
  import { taskBoard } from "musterboard";
  const parents = (n) => n <= 50 ? ["first"] : n <= 251 ? ["n" + (n - 50), "n" + (n - 49 - (n % 50 ? 0 : 2))] : ["n" + (n - 50)];
  const rest = Array.from({ length: 499 }, (_, at) => ({ id: "n" + (at + 1), goal: "Part " + (at + 1), assignee: "wait", deps: parents(at + 1) }));
  const { drain } = taskBoard({
    name: "Survey", concurrency: 2, maxEnqueuedTasks: null, maxTotalTasks: null,
    workers: { talk: { prompt: "You play talker." }, wait: () => new Promise((end) => setTimeout(end, 200, "ok")) },
    initialTasks: [{ id: "first", goal: "Open the survey", assignee: "talk" }, ...rest],
  });
  export default { tools: { survey: drain } };`;

test("on a board of 500 tasks, tokens cause no layout, clicks answer and a moved viewport stays", async ({
  page,
  launch,
}) => {
  const [talk, end] = [gate(), gate()];
  async function* tokens() {
    await talk.opened;
    for (let count = 1; count <= 200; count++) yield `word${count} `;
    await end.opened;
  }
  const { api } = await launch({
    files: { ...smallTeam("tools: [survey]"), "muster.config.ts": config },
    script: (request) => (plays(request, "talker") ? { text: tokens() } : { calls: [{ name: "survey" }] }),
  });
  const id = await say(page, "Go");
  await expect(boardOf(page).getByRole("button", { name: "499 pending" })).toBeVisible();
  const [board] = (await api.snapshot(id)).boards;
  expect(board?.tasks.flatMap(({ deps }) => deps)).toHaveLength(700);
  const running = page.locator("[data-blocks=in_progress]");
  await expect(running).toBeVisible();
  await expect(tasksOf(page)).toHaveCount(0);
  await running.click({ force: true });
  await expect(sectionOf(page, "So far")).toContainText("Thinking…");
  await expect(tasksOf(page).first()).toContainText("Open the survey");

  const graph = page.getByRole("application", { name: "Task graph" });
  const moves = await graph.evaluateHandle((element) => {
    const seen: string[] = [];
    const observer = new MutationObserver((records) => seen.push(...records.map(({ type }) => type)));
    observer.observe(element.parentElement ?? element, {
      subtree: true,
      childList: true,
      attributeFilter: ["style", "d"],
    });
    return seen;
  });
  talk.open();
  await expect(sectionOf(page, "So far")).toContainText("word200");
  expect(await moves.jsonValue()).toEqual([]);

  const viewport = page.locator(".react-flow__viewport");
  const fitted = await viewport.getAttribute("style");
  await graph.hover({ position: { x: 200, y: 30 } });
  await page.mouse.wheel(0, 200);
  await expect(viewport).not.toHaveAttribute("style", `${fitted}`);
  const moved = `${await viewport.getAttribute("style")}`;
  end.open();
  await expect(boardOf(page).getByRole("button", { name: /^\d\d done/ })).toBeVisible();
  await api.act(id, "addTask", { boardId: board?.id, goal: "One more", assignee: "wait", deps: ["n499"] });
  await boardOf(page).locator("[data-task=first]").click();
  await page.getByRole("button", { name: "Close the inspector" }).click();
  await expect(inspectorOf(page)).toBeHidden();
  await boardOf(page).locator("[data-task=first]").click();
  await expect(sectionOf(page, "Output")).toContainText("word200");
  await expect(viewport).toHaveAttribute("style", moved);
  expect(await tasksOf(page).count()).toBeLessThan(100);

  await page.getByRole("radio", { name: "List" }).click();
  await expect(page.getByRole("list", { name: "Task list" }).getByRole("listitem").first()).toHaveAttribute(
    "aria-setsize",
    "501",
  );
  expect(await tasksOf(page).count()).toBeLessThan(50);
});
