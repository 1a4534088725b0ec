import { z } from "zod";
import {
  type ActionName,
  delegateActionSchemas,
  sessionActionSchemas,
  taskToolSchemas,
} from "../journal/action-schema.ts";
import type { Operation } from "./operation.ts";
import { actionResultSchema } from "./response-schema.ts";

export const idempotencyHeaders = {
  "Idempotency-Key": z.string().optional().describe("A repeat with the same key gets the first answer."),
};

const summaries: Record<ActionName, string> = {
  run: "Send a message",
  retry: "Try the failed last turn again",
  stop: "Abort every turn and cancel every open task",
  resume: "Continue a paused run",
  rename: "Change the conversation's title",
  rerunTask: "Run a task again, and all that depends on it",
  addTask: "File a task on any board",
  editTask: "Change a task on any board",
  cancelTask: "Cancel a task on any board",
  blockTask: "Hold a pending task back",
  unblockTask: "Let a blocked task start",
  answerTask: "Answer a worker's question",
  approvePlan: "Let a plan under review start",
  rejectPlan: "Send a plan back with a comment",
  decideApproval: "Allow or refuse a tool call",
  addDelegate: "Add a delegate to this session",
  removeDelegate: "Remove a delegate from this session",
  setFallback: "Name who takes a post that fits nobody",
  listDelegates: "This session's delegates",
  addTask_tasks: "File a task on the session's own board",
  assignTask_tasks: "Assign a task of the session's own board",
  completeTask_tasks: "Complete a task of the session's own board",
  failTask_tasks: "Fail a task of the session's own board",
  blockTask_tasks: "Block a task of the session's own board",
  cancelTask_tasks: "Cancel a task of the session's own board",
  updateTask_tasks: "Change a task of the session's own board",
  listTasks_tasks: "The tasks of the session's own board",
  answerTask_tasks: "Answer a question on the session's own board",
};

const inputs: [string, z.ZodType][] = [
  ...Object.entries({ ...sessionActionSchemas, ...delegateActionSchemas }),
  ...Object.entries(taskToolSchemas).map(([name, schema]): [string, z.ZodType] => [`${name}_tasks`, schema]),
];
const shared = { headers: idempotencyHeaders, answer: actionResultSchema };

export const actionOperations: Operation[] = [
  ...inputs.map(
    ([name, body]): Operation => ({
      route: `POST /sessions/{id}/actions/${name}`,
      id: name,
      summary: summaries[name as ActionName],
      ...shared,
      body,
    }),
  ),
  {
    route: "POST /sessions/{id}/actions/{name}",
    id: "act",
    summary: "An action that a custom flow defines",
    ...shared,
    body: z.unknown(),
  },
];
