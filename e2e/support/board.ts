import type { Locator, Page } from "@playwright/test";
import type { ModelReply, ModelRequest, ModelScript } from "../../test/support/model-server.ts";
import { plays, smallTeam } from "./chat.ts";

const SKILL = `---
description: Studies a question.
allowed-tools: [calculate, writeFile]
agents:
  reader: { description: Reads., prompt: You play reader., tools: [calculate, writeFile] }
  writer: { description: Writes., prompt: You play writer. }
---
Plan the study.
`;

/** A coordinator whose skill has a reader, a writer and two tools. */
export const studyTeam = { ...smallTeam("skills: [study]"), "skills/study/SKILL.md": SKILL };

type Planned = { id: string; goal: string; title?: string; assignee?: string; deps?: string[]; input?: unknown };

export const threeTasks: Planned[] = [
  { id: "north", goal: "Read the north report", assignee: "reader", input: { region: "N-17" } },
  { id: "south", goal: "Read the south report", assignee: "reader" },
  { id: "brief", goal: "Write the brief", assignee: "writer", deps: ["north", "south"] },
];

/** The goal of the task that a request works. */
export function goalOf({ messages }: ModelRequest): string {
  return /^Your task \(.*\):\n(.*)/.exec(messages[0]?.text ?? "")?.[1] ?? "";
}

type Work = (goal: string, request: ModelRequest) => ModelReply | undefined | Promise<ModelReply | undefined>;

/** The coordinator files and runs `tasks` on "Go", and repeats anything else. A task that `work` leaves just ends. */
export function planning(tasks: Planned[], work?: Work): ModelScript {
  return async (request) => {
    if (!plays(request, "coordinator")) {
      return (await work?.(goalOf(request), request)) ?? { text: `Did: ${goalOf(request)}` };
    }
    if (request.lastText !== "Go") return { text: `Heard: ${request.lastText.slice(0, 80)}` };
    return { calls: [...tasks.map((input) => ({ name: "addTask", input })), { name: "runBoard" }] };
  };
}

export const boardOf = (page: Page): Locator => page.getByRole("region", { name: "Board", exact: true });
export const inspectorOf = (page: Page): Locator => page.getByRole("complementary", { name: "Inspector" });
export const sectionOf = (page: Page, name: string): Locator =>
  inspectorOf(page).getByRole("region", { name, exact: true });
/** A task's card or row, in whichever view is on. */
export const taskOf = (page: Page, id: string): Locator => boardOf(page).locator(`[data-task="${id}"]`);
export const tasksOf = (page: Page): Locator => boardOf(page).locator("[data-task]");

export async function choose(page: Page, select: Locator, option: string): Promise<void> {
  await select.click();
  await page.getByRole("option", { name: option }).first().click();
}
