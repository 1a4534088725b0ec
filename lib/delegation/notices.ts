import { openCount, type Task, taskAt } from "../board/board.ts";
import { strandedTasks } from "../board/graph.ts";
import { boardAt, piecesOf, sessionAt } from "../journal/lookup.ts";
import type { BoardState, ConversationState, InputEntry, Session } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import { excerpt, fairLimit, OUTPUT_BUDGET } from "../turn/excerpt.ts";
import { drainReport } from "./drain.ts";
import { wasCutShort } from "./split.ts";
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
    const news = task ? taskNews(state, board, task, input, limit) : boardNews(session, board, input);
    // The turn that can retry a piece must not also be told to wrap up.
    const closing = input === last && !canRetry(session, input) ? `\n\n${standing(session, board, unheard)}` : "";
    return { id, prompt: `[Notice from your board] ${news}${closing}` };
  });
}

function taskNews(state: ConversationState, board: BoardState, task: Task, input: InputEntry, limit: number): string {
  const session = sessionAt(state, board.sessionId);
  const news = input.about?.news;
  const rerun = task.rerunOf ? `, the user's re-run of ${task.rerunOf},` : "";
  const name = `Task ${task.id} (${task.attempts.at(-1)?.assignee ?? task.assignee ?? "unassigned"})${rerun}`;
  const split = piecesOf(state, task) ? "\nIt was split. The ids of its pieces are not those of your board." : "";
  const goal = `Goal: ${excerpt(task.goal, 500)}${split}`;
  const output = excerpt(asText(task.output), limit, task.id);
  if (task.rerunAs) return `${name} is being run again by the user, as ${task.rerunAs}. Leave it to that task.`;
  if (news === "completed") return `${name} completed.\n${goal}\nOutput:\n${output}`;
  if (news === "asked") {
    const newest = session.inbox.findLast(({ about }) => about?.taskId === task.id);
    if (task.question === undefined || input !== newest) {
      return `${name} asked a question, which no longer needs your answer.`;
    }
    const advice =
      "Call answerTask if you know the answer. If not, do not guess: the user sees the question and can answer it.";
    return `${name} has a question.\n${goal}\nQuestion: ${task.question}\n${advice}`;
  }
  const stranded = [...strandedTasks(board)].filter(([, cause]) => cause === task).map(([{ id }]) => id);
  const retries = canRetry(session, input);
  const remedy = retries ? "" : " Cancel them, and file anew any that are still needed.";
  const behind =
    stranded.length > 0 ? `\nThese tasks depend on it and cannot start: ${stranded.join(", ")}.${remedy}` : "";
  if (news === "cancelled") {
    const why = task.reason ? `: ${task.reason}` : ".";
    return `${name} was cancelled by the user${why}\n${goal}\nDo not file it again unless asked.${behind}`;
  }
  const advice = retries
    ? `This turn is your one chance to retry it: whatever you file now, under a new id and without "${task.id}" in its ` +
      "deps, takes its place, also for the tasks that depend on it. If you file nothing, your own task fails."
    : "File it again only with a change that could help. Otherwise say what failed.";
  const partial = output && `\nIts unfinished work:\n${output}`;
  return `${name} failed for good.\n${goal}\nError: ${excerpt(task.error ?? "", 4000)}${partial}${behind}\n${advice}`;
}

function canRetry(session: Session, { about }: InputEntry): boolean {
  return session.kind === "task" && about?.news === "errored";
}

function boardNews(session: Session, board: BoardState, { about, text }: InputEntry): string {
  if (about?.news === "rejected") {
    const next = board.kind === "session" ? "" : ", then call runBoard";
    return `${text}\nNothing of it has started. Cancel and add tasks to meet the comment${next}.`;
  }
  const reruns = [...board.tasks.values()].some((task) => task.rerunOf) ? " The user re-ran some of its tasks." : "";
  const { hint, ...report } = drainReport(board);
  // The hint names task tools, which reach only the board of the open turn.
  const results = JSON.stringify(session.turn?.boardId === board.id ? { hint, ...report } : report);
  return `${text}${reruns} Give your answer from these results.\n${results}`;
}

function standing(session: Session, board: BoardState, unheard: number): string {
  const open = openCount(board);
  const brief = "so reply in a line unless something needs doing.";
  const missing = "Give the result so far, and say what is missing.";
  if (unheard > 0) return `More notices follow, ${brief}`;
  if (isAtWork(board)) return `Tasks still open: ${open}. You will hear as they end, ${brief}`;
  if (board.held.size > 0) return `Tasks still open: ${open}. They wait for the user to approve the plan, ${brief}`;
  if (open > 0) return `Tasks still open: ${open}, but none of them can start as they stand. ${missing}`;
  // Pieces that a stop cancelled were never reported, and a re-run of one of the others must not pass for the whole.
  const lost = [...board.tasks.values()].filter(wasCutShort);
  if (session.kind === "task" && lost.length > 0) {
    return `No task is still open. These were stopped before they ended: ${lost.map(({ id }) => id).join(", ")}. ${missing}`;
  }
  return "No task is still open. Unless more work is needed, give the full result now.";
}
