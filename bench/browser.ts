import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import config from "../playwright.config.ts";
import { figure, median, quantile, repeated, show, timed } from "./figures.ts";
import { onStage, order, runToEnd, type Stage } from "./stage.ts";

type Probe = { longTasks: number[]; paints: [done: number, at: number][]; readyAt?: number };

/** Notes long tasks, when the graph was first painted, and when each new count of finished tasks was. */
const PROBE = `
  const probe = (window.probe = { longTasks: [], paints: [] });
  new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries().map((entry) => entry.duration))).observe({ type: "longtask" });
  const afterPaint = (note) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = note;
    channel.port2.postMessage(0);
  });
  let drawn, shown;
  new MutationObserver(() => {
    if (!drawn && (drawn = document.querySelector("[data-blocks], [data-task]"))) afterPaint(() => (probe.readyAt = performance.now()));
    const done = Number(/([\\d,]+) done/.exec(document.querySelector("fieldset")?.textContent ?? "")?.[1].replace(",", "") ?? 0);
    if (done !== shown) afterPaint(() => probe.paints.push([done, Date.now()]));
    shown = done;
  }).observe(document, { subtree: true, childList: true, characterData: true });`;

async function probeWhen(page: Page, condition: string): Promise<Probe> {
  while (!(await page.evaluate(`probe.${condition}`))) await sleep(100);
  return page.evaluate("probe");
}

async function drain(page: Page, { api, url }: Stage): Promise<void> {
  const id = await api.createSession();
  await page.goto(`${url}/c/${id}`);
  await sleep(1000);
  await page.evaluate("probe.longTasks.length = 0");
  await api.act(id, "run", { message: order({ n: 500, width: 50, assignee: "work", ms: 50 }) });
  const { paints, longTasks } = await probeWhen(page, "paints.at(-1)?.[0] >= 500");
  // A task's end is stamped just before its commit, so the commit is counted too.
  const ends = (await api.until(id)).boards
    .flatMap(({ tasks }) => tasks.map(({ endedAt = 0 }) => endedAt))
    .sort((a, b) => a - b);
  const delays = ends.map((at, index) => (paints.find(([done]) => done > index)?.[1] ?? Number.NaN) - at);
  show(
    "Commit to paint p95, 500 tasks draining at 80 a second",
    quantile(delays, 0.95),
    "ms",
    { atMost: 50 },
    `median ${figure(median(delays), "ms")}`,
  );
  show("Longest main-thread task meanwhile (0: none over 50 ms)", Math.max(0, ...longTasks), "ms", { atMost: 100 });
}

async function openFinished(page: Page, { api, url }: Stage, n: number, assignee: string): Promise<number> {
  const { id } = await runToEnd(api, "coordinator", order({ n, width: 50, assignee }));
  await sleep(1000);
  const times = await repeated(5, async () => {
    await page.goto(`${url}/c/${id}`);
    return (await probeWhen(page, "readyAt")).readyAt ?? Number.NaN;
  });
  return median(times);
}

async function measure(page: Page, stage: Stage): Promise<void> {
  await page.addInitScript(PROBE);
  await page.goto(stage.link);
  show("Opening a conversation of 5 tasks", await openFinished(page, stage, 5, "agent"), "ms");
  await drain(page, stage);
  show(
    "Opening one of 500 agent tasks, page load to painted graph",
    await openFinished(page, stage, 500, "agent"),
    "ms",
    { atMost: 500 },
  );
  show("Opening one of 5,000 tool tasks", await openFinished(page, stage, 5000, "work"), "ms");
  await page.evaluate("document.activeElement.blur()");
  const select = (): Promise<unknown> => page.keyboard.press("j").then(() => page.locator("aside h3").waitFor());
  show("Selecting a task among them", await timed(select), "ms");
  await page.keyboard.press("p");
  const scrubs = await repeated(5, (index) =>
    timed(() => page.getByRole("slider", { name: "Moment" }).fill(`${12_000 - 1000 * index}`)),
  );
  show("Replay: a jump back among them", median(scrubs), "ms");
  for (const path of ["workforce", "skills"]) {
    const loads = await repeated(3, () =>
      timed(() =>
        page.goto(`${stage.url}/${path}`).then(() =>
          page
            .getByText(/^(manager|team)$/)
            .first()
            .waitFor(),
        ),
      ),
    );
    show(`Loading /${path}`, median(loads), "ms");
  }
}

export async function browser(): Promise<void> {
  const running = await chromium.launch(config.use?.launchOptions);
  const page = await running.newPage({ viewport: config.use?.viewport });
  await onStage((stage) => measure(page, stage)).finally(() => running.close());
}
