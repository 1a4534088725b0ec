import type { z } from "zod";
import { NO_BOARD } from "../delegation/add-task.ts";
import { taskCommands } from "../delegation/task-commands.ts";
import {
  type ActionResult,
  delegateActionSchemas,
  sessionActionSchemas,
  taskToolSchemas,
} from "../journal/action-schema.ts";
import type { Session } from "../journal/state.ts";
import { decideApproval, resume, retryTurn, sendMessage } from "./chat-actions.ts";
import type { FlowHost } from "./flow.ts";
import { flowOf } from "./flow-context.ts";
import { stopConversation } from "./runs.ts";
import { addByHand, atTask, editTask, rerun, reviewPlan, unblockTask } from "./steering.ts";

export type BoundAction = { inputSchema: z.ZodType; execute(input: never): ActionResult | Promise<ActionResult> };

type Schemas = typeof sessionActionSchemas;
type Handlers = {
  [Name in keyof Schemas]: (host: FlowHost, session: Session, input: z.infer<Schemas[Name]>) => ActionResult;
};

const handlers: Handlers = {
  run: sendMessage,
  retry: retryTurn,
  resume,
  stop: (host) => {
    stopConversation(host);
    return { ok: true };
  },
  rename: (host, _session, { title }) => {
    host.emit({ type: "conversation-titled", sessionId: host.state.id, title });
    return { ok: true };
  },
  rerunTask: rerun,
  addTask: addByHand,
  editTask,
  cancelTask: (host, session, input) =>
    atTask(host, session, input.taskId, (desk) => taskCommands.cancelTask(desk, input)),
  blockTask: (host, session, input) =>
    atTask(host, session, input.taskId, (desk) => taskCommands.blockTask(desk, input)),
  answerTask: (host, session, input) =>
    atTask(host, session, input.taskId, (desk) => taskCommands.answerTask(desk, input)),
  unblockTask: (host, session, { taskId }) => unblockTask(host, session, taskId),
  approvePlan: (host, session, { boardId }) => reviewPlan(host, session, boardId),
  rejectPlan: (host, session, { boardId, comment }) => reviewPlan(host, session, boardId, comment),
  decideApproval: (host, _session, input) => decideApproval(host, input),
};

const kitSchemas = new Map<string, z.ZodType>([
  ...Object.entries(taskToolSchemas).map(([name, schema]): [string, z.ZodType] => [`${name}_tasks`, schema]),
  ...Object.entries(delegateActionSchemas),
]);

/** One that every session has, one of its flow's, or one of the kit's on a session that lacks the kit. */
export function findAction(host: FlowHost, session: Session, name: string): BoundAction | undefined {
  if (Object.hasOwn(handlers, name)) {
    const key = name as keyof Schemas;
    return { inputSchema: sessionActionSchemas[key], execute: (input) => handlers[key](host, session, input) };
  }
  const found = flowOf(host, session);
  const own = found && Object.hasOwn(found.flow.actions, name) ? found.flow.actions[name] : undefined;
  if (found && own && "execute" in own) {
    return { inputSchema: own.inputSchema, execute: (input) => own.execute(input, found.context) };
  }
  const inputSchema = kitSchemas.get(name);
  return inputSchema && { inputSchema, execute: () => NO_BOARD };
}
