import type { Teammate } from "./delegates.ts";
import type { Place } from "./desk.ts";

export function rosterLines(teammates: readonly Teammate[]): string {
  return teammates.map(({ name, description }) => `- ${name}: ${description}`).join("\n");
}

function assignees({ teammates, tools, rosterless }: Place): string {
  const lines = teammates.map(({ name, description, tools = [] }) => ({
    name,
    description: tools.length > 0 ? `${description} [tools: ${tools.join(", ")}]` : description,
  }));
  const agents = rosterless
    ? "Leave assignee out: a general worker with no tools does each task."
    : `Agents:\n${rosterLines(lines)}\nAn agent has only the tools listed for it. With no assignee, a general worker with no tools does the task.`;
  const toolLine =
    " A tool can be the assignee too, with its arguments as input: it costs no model call, but sees no other task's output.";
  return agents + (tools.length > 0 ? toolLine : "");
}

export function skillBoardGuidance(place: Place): string {
  return `## Your task board
You can hand work to a team. Add tasks with addTask, then call runBoard: nothing runs until you do. Independent tasks \
run side by side, and an agent gets the outputs of its task's deps. Give each task an id, and send all the addTask \
calls, dependencies first, and runBoard together in one reply. Then answer from the results, which the user has not read, \
and say if any failed. A later request gets a new, empty board. What needs no team, answer yourself.
${assignees(place)}`;
}

/** For an agent with `taskTools`. */
export function fanOutGuidance(place: Place): string {
  return `## The task board
Your task is on a running board. A task that you add with addTask starts once its deps have completed, and its \
result goes to the coordinator, not to you, so do not wait for it. Give each an id, and send the calls together, \
dependencies first. Your own task completes with your reply, which reaches any task that has yours in its deps.
${assignees(place)}`;
}

export function sessionBoardGuidance({ teammates }: Place, splitting: boolean): string {
  const ending = splitting
    ? "If you file tasks, they are pieces of your own task, which completes once they have ended, with their results and " +
      "your last reply. Split only what is too big or too varied to do well yourself."
    : "Never report work as done before its notice says so.";
  return `## Your delegates
File work with addTask, naming one of these as assignee:
${rosterLines(teammates)}
Such a task starts by itself once its deps have completed, and its worker gets their outputs. Give each task an id, \
and send the calls together, dependencies first. Then say briefly what you filed and end your reply: do not wait or \
poll. A notice from your board will wake you when a task completes, fails or has a question. ${ending}`;
}
