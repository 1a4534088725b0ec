import { styleText } from "node:util";
import truncate from "cli-truncate";
import { createLogUpdate } from "log-update";
import { type Task, titleOf } from "../../board/board.ts";
import { strandedTasks } from "../../board/graph.ts";
import type { TaskStatus } from "../../board/status.ts";
import { turnCanGoOn } from "../../journal/activity.ts";
import { formatCost } from "../../journal/format-cost.ts";
import type { BoardState, ConversationState } from "../../journal/state.ts";
import { whyIdle } from "../../journal/why-idle.ts";
import { oneLine, printable } from "../printable.ts";
import { fitRows, type Row, taskRows } from "./task-tree.ts";
import { elapsed, totalsOf } from "./totals.ts";
import type { View } from "./view.ts";

type Style = Parameters<typeof styleText>[0];

const FRAME_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const MARKS: Record<TaskStatus, [mark: string, style: Style]> = {
  pending: ["○", "dim"],
  in_progress: ["●", "cyan"],
  parked: ["◐", "yellow"],
  blocked: ["■", "yellow"],
  completed: ["✓", "green"],
  errored: ["✗", "red"],
  cancelled: ["-", "dim"],
};

/** The task tree, redrawn in place. It stays within the window, because lines that scroll away cannot be redrawn. */
export function liveView(state: ConversationState): View {
  const out = process.stderr;
  const screen = createLogUpdate(out);
  const held = new Map<string | undefined, string | undefined>();
  const paint = (style: Style, text: string): string =>
    out.hasColors() ? styleText(style, text, { validateStream: false }) : text;
  const width = (): number => Math.max(20, (out.columns || 80) - 1);
  let isAside = false;

  function tree(rows: Row[], spinner?: string): string[] {
    const shown = fitRows(rows, Math.max(1, (out.rows || 24) - 4));
    const stranded = new Map<BoardState, Map<Task, Task>>();
    const lines = shown.map(({ board, task, depth }) => {
      const causes = stranded.get(board) ?? strandedTasks(board);
      stranded.set(board, causes);
      const why = whyIdle(state, board, task, causes) ?? (task.endedAt ? undefined : held.get(task.sessionId));
      const [mark, style] = MARKS[task.status];
      const lead = `${"  ".repeat(depth)}${paint(style, (task.status === "in_progress" && !why && spinner) || mark)} `;
      const room = Math.max(10, width() - 2 * depth - 2);
      const title = oneLine(`${task.id}: ${titleOf(task)}`);
      // What a task is doing matters more than the end of its title.
      const facts = truncate(oneLine(factsOf(task, why)), Math.max(Math.floor(room * 0.6), room - title.length - 2));
      return truncate(
        `${lead}${truncate(title, Math.max(1, room - facts.length - 2))}  ${paint("dim", facts)}`,
        width(),
      );
    });
    return shown.length < rows.length ? [...lines, paint("dim", `… and ${rows.length - shown.length} more`)] : lines;
  }

  function factsOf(task: Task, why: string | undefined): string {
    const usage = task.sessionId ? state.sessions.get(task.sessionId)?.totalUsage : undefined;
    const ending = task.status === "errored" ? `failed: ${task.error?.slice(0, 500)}` : undefined;
    const time = task.startedAt === undefined ? undefined : elapsed(task.startedAt, task.endedAt);
    const doing = ending ?? why ?? (task.status === "cancelled" ? "cancelled" : time);
    const attempt = task.attempts.length > 1 && !ending && `attempt ${task.attempts.length}`;
    return [task.assignee, doing, attempt, usage?.usd && formatCost(usage)].filter(Boolean).join(" · ");
  }

  function activity(): string {
    const speakers = [...state.turning].filter((session) => !session.task && turnCanGoOn(state, session));
    const words = speakers.map(({ id, worker }) => `${worker}: ${held.get(id) ?? "thinking"}`);
    return oneLine(words.join(", ")) || "Working";
  }

  function draw(): void {
    if (isAside || state.runs.length === 0) return;
    const spinner = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length] ?? "";
    const rows = taskRows(state);
    const footer = `${paint("cyan", spinner)} ${activity()}  ${paint("dim", totalsOf(state, rows))}`;
    screen([...tree(rows, spinner), truncate(footer, width())].join("\n"));
  }
  const timer = setInterval(draw, FRAME_MS);

  return {
    event({ type, sessionId }) {
      if (type === "step-finished" || type === "turn-ended") held.delete(sessionId);
    },
    progress: ({ sessionId, waiting }) => void held.set(sessionId, waiting),
    say(text) {
      if (!isAside) screen.clear();
      console.error(printable(text));
    },
    async aside(work) {
      isAside = true;
      screen.clear();
      screen.done();
      return work().finally(() => {
        isAside = false;
      });
    },
    end() {
      clearInterval(timer);
      screen.clear();
      screen.done();
      for (const line of tree(taskRows(state))) console.error(line);
    },
  };
}
