import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import type { ModelReply, ModelRequest } from "../../test/support/model-server.ts";
import type { TestServer } from "../../test/support/server.ts";
import { expect } from "./test.ts";

function worker(name: string, keys = ""): Record<string, string> {
  const text = `---\ndescription: The ${name}.\n${keys}\n---\nYou play ${name}.\n`;
  return { [`workforce/org/workers/${name}/WORKER.md`]: text };
}

/** A coordinator with one delegate, and a worker whom nobody lists. `keys` go into the coordinator's frontmatter. */
export function smallTeam(keys = ""): Record<string, string> {
  return { ...worker("coordinator", `delegates: [helper]\n${keys}`), ...worker("helper"), ...worker("spare") };
}

export function plays(request: ModelRequest, name: string): boolean {
  return request.system.includes(`You play ${name}.`);
}

export function fileTasks(goals: string[], assignee = "helper"): ModelReply {
  return { calls: goals.map((goal) => ({ name: "addTask", input: { goal, assignee } })) };
}

/** Holds a scripted reply back until the test opens it. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

export const chatOf = (page: Page): Locator => page.getByRole("region", { name: "Chat" });
export const composerOf = (page: Page): Locator => page.getByRole("textbox", { name: "Message", exact: true });
export const sidebarOf = (page: Page): Locator => page.getByRole("navigation", { name: "Sidebar" });

/** Sends a message from the home page or a conversation, and resolves to the conversation's id. */
export async function say(page: Page, message: string): Promise<string> {
  await expect(chatOf(page).or(page.getByRole("combobox", { name: "Worker" }).getByText("coordinator"))).toBeVisible();
  await composerOf(page).fill(message);
  await page.getByRole("button", { name: "Send", exact: true }).click();
  await page.waitForURL(/\/c\//);
  return new URL(page.url()).pathname.slice("/c/".length);
}

export async function startChat({ api }: TestServer, message: string): Promise<string> {
  const id = await api.createSession();
  await api.act(id, "run", { message });
  return id;
}

export async function expectStatus(page: Page, status: "Working" | "Needs you" | "Idle"): Promise<void> {
  await expect(page.getByRole("main").locator("header").first().getByRole("status")).toHaveText(status);
}

/** Fails on a serious or critical axe finding in either theme. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
}
