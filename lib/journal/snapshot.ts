import { z } from "zod";
import type { Task } from "../board/board.ts";
import { strandedTasks } from "../board/graph.ts";
import { taskStatusSchema } from "../board/status.ts";
import { statusOf } from "./activity.ts";
import { isWithin } from "./lookup.ts";
import { needsOf } from "./needs.ts";
import { fileSchema } from "./records.ts";
import { textOf } from "./reply.ts";
import type { BoardState, ConversationState, Entry, InputEntry, Session } from "./state.ts";
import { usageSchema } from "./usage.ts";
import { whyIdle } from "./why-idle.ts";

const text = z.string();

const messageSchema = z.object({ id: text, role: z.enum(["user", "assistant", "notice"]), author: text, text });
export type Message = z.infer<typeof messageSchema>;

export const taskViewSchema = z.object({
  id: text,
  goal: text,
  status: taskStatusSchema,
  deps: z.array(text),
  attempts: z.number(),
  labels: z.array(text),
  title: text.optional(),
  assignee: text.optional(),
  priority: z.number().optional(),
  input: z.unknown().optional(),
  metadata: z.record(text, z.unknown()).optional(),
  output: z.unknown().optional(),
  error: text.optional(),
  reason: text.optional().describe("Why it was blocked or cancelled."),
  question: text.optional(),
  whyIdle: text.optional().describe("Why an unfinished task is not running."),
  sessionId: text.optional(),
  rerunOf: text.optional(),
  startedAt: z.number().optional(),
  endedAt: z.number().optional(),
});
export type TaskView = z.infer<typeof taskViewSchema>;

export const snapshotSchema = z.object({
  id: text,
  worker: text,
  title: text,
  cursor: z.number(),
  status: z.enum(["working", "waiting", "idle"]).describe("Of it and all under it. Only a person can end a wait."),
  outcome: z.enum(["finished", "incomplete", "failed", "stopped"]).optional().describe("How the last run ended."),
  messages: z.array(messageSchema),
  boards: z.array(z.object({ id: text, kind: z.enum(["skill", "session", "fixed"]), tasks: z.array(taskViewSchema) })),
  needs: z.array(
    z.object({
      kind: z.enum(["question", "approval", "review", "pause"]),
      sessionId: text.describe("The session to send the deciding action to."),
      text,
      boardId: text.optional(),
      taskId: text.optional(),
      key: text.optional(),
    }),
  ),
  files: z.array(fileSchema),
  usage: usageSchema,
});
export type Snapshot = z.infer<typeof snapshotSchema>;

export function snapshotOf(state: ConversationState, session: Session): Snapshot {
  const hidden = isHidden(state, session);
  return {
    id: session.id,
    worker: session.worker,
    title: state.title,
    cursor: state.cursor,
    status: statusOf(state, session),
    outcome: state.runs.at(-1)?.outcome,
    messages: hidden ? [] : session.transcript.flatMap((entry) => messageOf(session, entry) ?? []),
    boards: session.boards.map((board) => ({ id: board.id, kind: board.kind, tasks: taskViews(state, board) })),
    needs: needsOf(state)
      .filter((need) => isWithin(state, need.sessionId, session))
      .map((need) => ({
        kind: need.kind,
        sessionId: need.sessionId,
        text: need.text,
        boardId: "board" in need ? need.board.id : undefined,
        taskId: "task" in need ? need.task.id : undefined,
        key: "wait" in need ? need.wait.key : undefined,
      })),
    files: [...state.files.values()].flatMap((versions) => versions.slice(-1)),
    usage: { ...session.totalUsage },
  };
}

export function taskViews(state: ConversationState, board: BoardState): TaskView[] {
  const stranded = strandedTasks(board);
  return Array.from(board.tasks.values(), (task) => taskView(task, whyIdle(state, board, task, stranded)));
}

export function taskView(task: Task, why?: string): TaskView {
  const { id, goal, status, deps, labels, title, assignee, priority, input, metadata, output, error, reason } = task;
  const { question, sessionId, rerunOf, startedAt, endedAt } = task;
  return {
    id,
    goal,
    status,
    deps,
    attempts: task.attempts.length,
    labels,
    title,
    assignee,
    priority,
    input,
    metadata,
    output,
    error,
    reason,
    question,
    whyIdle: why,
    sessionId,
    rerunOf,
    startedAt,
    endedAt,
  };
}

const roles: Record<InputEntry["kind"], Message["role"] | undefined> = {
  message: "user",
  task: "user",
  post: "user",
  answer: "assistant",
  notice: "notice",
  round: undefined,
  reminder: undefined,
  aside: undefined,
};

/** An entry as a line of the chat. Routing records and the engine's own words to the model are not lines. */
export function messageOf(session: Session, entry: Entry): Message | undefined {
  const { id } = entry;
  if (entry.type === "note") {
    return entry.tone === "routing" ? undefined : { id, role: "notice", author: "musterboard", text: entry.text };
  }
  if (entry.type === "step") {
    const said = textOf(entry.parts);
    return said.trim() ? { id, role: "assistant", author: session.worker, text: said } : undefined;
  }
  const role = roles[entry.kind];
  return role && { id, role, author: entry.author, text: entry.text };
}

/** Whether this is the session of an agent whose `visibility` keeps its transcript from the client. */
export function isHidden(state: ConversationState, session: Session): boolean {
  const team = session.task && state.boards.get(session.task.boardId)?.team;
  return team?.agents.find((agent) => agent.name === session.agent)?.visibility.client === false;
}
