import { z } from "zod";
import { taskStatusSchema } from "../board/status.ts";

export const MAX_MESSAGE_LENGTH = 200_000;

const name = z.string().max(200);
const words = z.string().max(MAX_MESSAGE_LENGTH, `must be at most ${MAX_MESSAGE_LENGTH} characters`);
const someWords = words.regex(/\S/, "must not be empty");
const metadata = z.record(z.string(), z.unknown());
const taskId = name;

/** The inputs of the task tools. A model's call and an HTTP action are checked by the same schema. */
export const taskToolSchemas = {
  addTask: z.object({
    goal: someWords,
    assignee: name.optional(),
    deps: z.array(taskId).optional(),
    input: z.unknown().optional(),
    id: name.optional(),
    title: name.optional(),
    priority: z.number().optional(),
    metadata: metadata.optional(),
  }),
  assignTask: z.object({ taskId, assignee: name }),
  completeTask: z.object({ taskId, output: z.unknown() }),
  failTask: z.object({ taskId, error: words }),
  blockTask: z.object({ taskId, reason: words.optional() }),
  cancelTask: z.object({ taskId, reason: words.optional() }),
  updateTask: z.object({
    taskId,
    patch: z.strictObject({
      priority: z.number().optional(),
      metadata: metadata.optional(),
      assignee: name.optional(),
      addLabel: name.optional(),
      removeLabel: name.optional(),
    }),
  }),
  listTasks: z.object({ status: taskStatusSchema.optional(), assignee: name.optional() }),
  answerTask: z.object({ taskId, answer: someWords }),
};
export type TaskToolName = keyof typeof taskToolSchemas;
export type TaskToolInput<Name extends TaskToolName> = z.infer<(typeof taskToolSchemas)[Name]>;

export const delegateActionSchemas = {
  addDelegate: z.object({ worker: name, note: z.string().max(2000).optional() }),
  removeDelegate: z.object({ worker: name }),
  setFallback: z.object({ worker: name.nullable() }),
  listDelegates: z.object({}),
};

/**
 * The actions that every session has. One that names a task goes to the session that keeps the task's board, and works
 * on a board of any kind.
 */
export const sessionActionSchemas = {
  run: z.object({
    message: someWords,
    files: z.array(z.string()).optional().describe("Paths of uploaded files that come with the message."),
    review: z.boolean().optional().describe("Start no task until the plan is approved."),
  }),
  retry: z.object({}).describe("Tries the failed last turn again."),
  stop: z.object({}),
  resume: z.object({}),
  rename: z.object({ title: name.trim().min(1) }),
  rerunTask: z.object({ taskId, goal: someWords.optional(), input: z.unknown().optional() }),
  addTask: taskToolSchemas.addTask.extend({ boardId: name }),
  editTask: z.object({
    taskId,
    assignee: name.nullable().optional(),
    priority: z.number().optional(),
    goal: someWords.optional().describe("Only before the task has started."),
    deps: z.array(taskId).optional().describe("Only before the task has started."),
  }),
  cancelTask: taskToolSchemas.cancelTask,
  blockTask: taskToolSchemas.blockTask,
  unblockTask: z.object({ taskId }),
  answerTask: taskToolSchemas.answerTask,
  approvePlan: z.object({ boardId: name }),
  rejectPlan: z.object({ boardId: name, comment: someWords }),
  decideApproval: z.object({ key: z.string(), decision: z.enum(["once", "always", "no"]) }),
};

type TaskActionSchemas = { [Name in TaskToolName as `${Name}_tasks`]: (typeof taskToolSchemas)[Name] };
type ActionSchemas = typeof sessionActionSchemas & typeof delegateActionSchemas & TaskActionSchemas;
export type ActionName = keyof ActionSchemas;
export type ActionInput<Name extends ActionName> = z.input<ActionSchemas[Name]>;

/** A refusal's `error` starts with its code. */
export type Refusal = { ok: false; error: string; taskId?: string; hint?: string };
export type ActionResult = ({ ok: true } & Record<string, unknown>) | Refusal;
