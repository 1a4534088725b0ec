import { z } from "zod";
import type { TaskStatus } from "./status.ts";

/** `owner` is the model of the session that keeps the board, and `worker` a model that holds one of its tasks. */
const actorSchema = z.enum(["owner", "worker", "person", "board"]);
export type Actor = z.infer<typeof actorSchema>;

const metadata = z.record(z.string(), z.unknown());

const patchSchema = z.object({
  goal: z.string().optional(),
  title: z.string().optional(),
  /** Null leaves the task unassigned. */
  assignee: z.string().nullable().optional(),
  deps: z.array(z.string()).optional(),
  priority: z.number().optional(),
  /** Merged key by key. */
  metadata: metadata.optional(),
  labels: z.array(z.string()).optional(),
});
export type TaskPatch = z.infer<typeof patchSchema>;

const addedSchema = z.object({
  kind: z.literal("added"),
  by: actorSchema,
  goal: z.string(),
  deps: z.array(z.string()),
  title: z.string().optional(),
  assignee: z.string().optional(),
  input: z.unknown().optional(),
  priority: z.number().optional(),
  metadata: metadata.optional(),
  maxAttempts: z.number().optional(),
  /** The id that was asked for, when the task had to be stored under another. */
  name: z.string().optional(),
  /** It may not start until a person has approved the plan. */
  held: z.boolean().optional(),
  rerunOf: z.string().optional(),
  /** The session of the original, which this copy carries on because only some of its pieces are run again. */
  workSessionId: z.string().optional(),
});
export type NewTask = Omit<z.infer<typeof addedSchema>, "kind">;

export const taskChangeSchema = z.discriminatedUnion("kind", [
  addedSchema,
  z.object({ kind: z.literal("started"), workSessionId: z.string().optional() }),
  /** Goes on after an answer, in the same attempt. */
  z.object({ kind: z.literal("resumed") }),
  z.object({ kind: z.literal("completed"), by: actorSchema, output: z.unknown().optional() }),
  /** `output` is the partial work. */
  z.object({ kind: z.literal("errored"), by: actorSchema, error: z.string(), output: z.unknown().optional() }),
  /** Failed with an attempt left. */
  z.object({ kind: z.literal("requeued"), error: z.string() }),
  z.object({ kind: z.literal("cancelled"), by: actorSchema, reason: z.string().optional() }),
  z.object({ kind: z.literal("blocked"), reason: z.string().optional() }),
  z.object({ kind: z.literal("unblocked") }),
  /** Waits for its pieces. */
  z.object({ kind: z.literal("parked") }),
  z.object({ kind: z.literal("asked"), question: z.string() }),
  z.object({ kind: z.literal("answered"), answer: z.string() }),
  z.object({ kind: z.literal("updated"), patch: patchSchema }),
  /** These pieces together take the place of this failed one. */
  z.object({ kind: z.literal("retried"), retriedBy: z.array(z.string()) }),
]);
export type TaskChange = z.infer<typeof taskChangeSchema>;

const targets: Record<TaskChange["kind"], TaskStatus | undefined> = {
  added: "pending",
  started: "in_progress",
  resumed: "in_progress",
  completed: "completed",
  errored: "errored",
  requeued: "pending",
  cancelled: "cancelled",
  blocked: "blocked",
  unblocked: "pending",
  parked: "parked",
  asked: "parked",
  answered: "pending",
  updated: undefined,
  retried: undefined,
};

export function statusAfter(kind: TaskChange["kind"], before: TaskStatus = "pending"): TaskStatus {
  return targets[kind] ?? before;
}
