import { type Task, taskAt } from "../board/board.ts";
import type { Input } from "../journal/records.ts";
import { messageOf } from "../journal/snapshot.ts";
import type { BoardState, Session } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { excerpt, fairLimit, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import { imagePathOf } from "../turn/images.ts";
import { keepInFrame } from "./frame.ts";

/** About 8,000 tokens. */
const CONVERSATION_BUDGET = 32_000;

/** In a task session, this marks an id of the board above, which the session's own board may also use. */
export const ABOVE = "above:";

/** What a worker is told of its task. `filer` keeps the board. */
export function assignmentOf(board: BoardState, task: Task, filer: Session, withConversation: boolean): Input {
  const deps = task.deps.map((id) => taskAt(board, id));
  const failed = task.attempts.at(-1)?.error;
  const sections = [
    withConversation && `<conversation>\n${recentLines(filer, CONVERSATION_BUDGET)}\n</conversation>`,
    `Your task (${task.id}):\n${task.goal}`,
    task.input !== undefined && `<input>\n${keepInFrame(asText(task.input))}\n</input>`,
    deps.length > 0 &&
      `The results of the tasks that yours depends on:\n${results(deps, board.kind === "session" ? ABOVE : "")}`,
    failed !== undefined && `An earlier attempt at this task failed: ${failed}`,
    ...(task.answered ?? []).map(
      ({ question, answer }) =>
        `It asked, and was answered:\n<question>\n${keepInFrame(question)}\n</question>\n<answer>\n${keepInFrame(answer)}\n</answer>`,
    ),
  ];
  const files = deps.flatMap((dep) => (dep.assignee === "readFile" ? imagePathOf(dep.output) : []));
  const prompt = sections.filter(Boolean).join("\n\n");
  return { kind: "task", author: filer.worker, text: task.goal, prompt, files: files.length > 0 ? files : undefined };
}

/** Each task's output under its id and goal, within one budget. */
function results(tasks: readonly Task[], refPrefix = ""): string {
  const texts = tasks.map((task) => asText(task.output));
  const limit = fairLimit(
    texts.map((text) => text.length),
    OUTPUT_BUDGET,
  );
  const goalLimit = Math.max(80, Math.floor(OUTPUT_BUDGET / 4 / tasks.length));
  return tasks
    .map((task, index) => {
      const goal = task.goal.length > goalLimit ? `${task.goal.slice(0, goalLimit)}…` : task.goal;
      const output = excerpt(texts[index] ?? "", limit, refPrefix + task.id);
      return `<result task=${JSON.stringify(task.id)}>\n${keepInFrame(`Goal: ${goal}\nOutput:\n${output}`)}\n</result>`;
    })
    .join("\n");
}

/** The session's chat lines, taken newest first until the budget is spent, and given in order, for a frame. */
export function recentLines(session: Session, budget: number, skip?: string): string {
  const lines: string[] = [];
  let left = budget;
  for (let index = session.transcript.length - 1; index >= 0 && left > 0; index--) {
    const entry = session.transcript[index];
    const message = entry && entry.id !== skip ? messageOf(session, entry) : undefined;
    if (!message || message.role === "notice") continue;
    lines.push(`${message.author}: ${excerpt(message.text, left)}`);
    left -= message.text.length;
  }
  return keepInFrame(lines.reverse().join("\n\n"));
}
