import { asText } from "../journal/wire.ts";
import type { ToolContext } from "../tools/types.ts";
import { holdsUrl } from "../tools/web/holds-url.ts";
import type { TurnHost } from "./turn-host.ts";

/** Whether the user wrote this URL, or a tool brought it in from outside rather than echoing a model's own words. */
export function wasSupplied(host: TurnHost, text: string, context: ToolContext): boolean {
  const catalog = host.catalog();
  const boards = [...host.state.boards.values()];
  // What a fixed board returns can be its agents' words.
  const withAgents = boards.filter(({ source, tasks }) => source && [...tasks.values()].some((task) => task.sessionId));
  const spoken = new Set(withAgents.map(({ source }) => source?.tool));
  const brings = (name: string, input: string, output: string): boolean => {
    const tool = catalog.get(name);
    if (!tool || spoken.has(name) || !holdsUrl(output, text) || input.includes(text)) return false;
    try {
      return !tool.echoes?.(JSON.parse(input || "{}"), context);
    } catch {
      // Input that had to be repaired cannot be judged as it was sent.
      return false;
    }
  };

  for (const session of host.state.sessions.values()) {
    for (const entry of session.transcript) {
      if (entry.type === "input" && entry.kind === "message" && holdsUrl(entry.text, text)) return true;
      if (entry.type !== "step") continue;
      for (const { name, input, result } of entry.calls) {
        if (result && !result.isError && brings(name, input, result.text)) return true;
      }
    }
  }
  for (const board of boards) {
    for (const task of board.tasks.values()) {
      const ranTool = task.sessionId === undefined && task.endedBy === "board" && task.status === "completed";
      if (ranTool && brings(task.attempts.at(-1)?.assignee ?? "", asText(task.input), asText(task.output))) return true;
    }
  }
  return false;
}
