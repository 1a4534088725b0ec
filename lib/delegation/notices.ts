import { openCount, type Task, taskAt } from "../board/board.ts";
import { strandedTasks } from "../board/graph.ts";
import { boardAt } from "../journal/lookup.ts";
import type { BoardState, ConversationState, InputEntry, Session } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { excerpt, fairLimit, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import { drainReport } from "./drain.ts";
import { isAtWork } from "./task-session.ts";

type Heard = { id: string; prompt?: string };

/**
 * Words each input for the model. This happens as it is heard, not as it is queued, so that notices which share a turn
 * share one budget, and the last of them can say what is still open.
 */
export function wordInputs(state: ConversationState, session: Session, inputs: readonly InputEntry[]): Heard[] {
  const notices = inputs.filter((input) => input.about && input.kind !== "task");
  const taskOf = ({ about }: InputEntry): Task | undefined =>
    about?.taskId === undefined ? undefined : taskAt(boardAt(state, about.boardId), about.taskId);
  const limit = fairLimit(
    notices.map((input) => asText(taskOf(input)?.output).length),
    OUTPUT_BUDGET,
  );
  const last = notices.findLast((input) => input.kind === "notice" && input.about?.taskId !== undefined);
  const unheard =
    session.inbox.filter((input) => input.kind === "notice").length -
    inputs.filter((input) => input.kind === "notice").length;
  return inputs.map((input) => {
    const { id, about } = input;
    if (!about || input.kind === "task") return { id };
    const board = boardAt(state, about.boardId);
    const task = taskOf(input);
    const news = task ? taskNews(session, board, task, about.news, limit) : boardNews(board, input);
    return { id, prompt: `[Notice from your board] ${news}${input === last ? `\n\n${standing(board, unheard)}` : ""}` };
  });
}

function taskNews(session: Session, board: BoardState, task: Task, news: string, limit: number): string {
  const rerun = task.rerunOf ? `, the user's re-run of ${task.rerunOf},` : "";
  const name = `Task ${task.id} (${task.assignee ?? "unassigned"})${rerun}`;
  const goal = `Goal: ${excerpt(task.goal, 500)}`;
  if (news === "completed")
    return `${name} completed.\n${goal}\nOutput:\n${excerpt(asText(task.output), limit, task.id)}`;
  if (news === "asked") {
    if (task.question === undefined) return `${name} asked a question, which no longer needs your answer.`;
    const advice =
      "Call answerTask if you know the answer. If not, do not guess: the user sees the question and can answer it.";
    return `${name} has a question.\n${goal}\nQuestion: ${task.question}\n${advice}`;
  }
  const stranded = [...strandedTasks(board)].filter(([, cause]) => cause === task).map(([{ id }]) => id);
  const behind = stranded.length > 0 ? `\nThese tasks depend on it and cannot start: ${stranded.join(", ")}.` : "";
  if (news === "cancelled")
    return `${name} was cancelled by the user${task.reason ? `: ${task.reason}` : "."}\n${goal}${behind}`;
  const advice =
    session.kind === "task"
      ? "This turn is your one chance to retry it: whatever you file now takes its place, also for the tasks that " +
        "depend on it. If you file nothing, your own task fails."
      : "File it again only with a change that could help. Otherwise say what failed.";
  return `${name} failed for good.\n${goal}\nError: ${excerpt(task.error ?? "", 4000)}${behind}\n${advice}`;
}

function boardNews(board: BoardState, { about, text }: InputEntry): string {
  if (about?.news === "rejected") {
    const next = board.kind === "session" ? "" : ", then call runBoard";
    return `${text}\nNothing of it has started. Cancel and add tasks to meet the comment${next}.`;
  }
  const reruns = [...board.tasks.values()].some((task) => task.rerunOf) ? " The user re-ran some of its tasks." : "";
  return `${text}${reruns} Give your answer from these results.\n${JSON.stringify(drainReport(board))}`;
}

function standing(board: BoardState, unheard: number): string {
  const open = openCount(board);
  if (unheard > 0) return "More notices follow, so reply in a line unless something needs doing.";
  if (open > 0 && !isAtWork(board))
    return `Tasks still open: ${open}, but none of them can start. Give the result so far, and say what is missing.`;
  if (open > 0)
    return `Tasks still open: ${open}. You will hear as they end, so reply in a line unless something needs doing.`;
  return "No task is still open. Unless more work is needed, give the full result now.";
}
