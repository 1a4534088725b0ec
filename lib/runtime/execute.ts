import { z } from "zod";
import { findAction } from "../flows/actions.ts";
import type { ActionResult } from "../journal/action-schema.ts";
import type { ConversationState, Session } from "../journal/state.ts";
import { jsonSchemaOf, strayList } from "../tools/input.ts";
import { recordFile } from "../turn/files.ts";
import { checked, requestError, sessionNotFound } from "./errors.ts";
import type { LiveConversation } from "./live-conversation.ts";
import type { Caller } from "./types.ts";

const READS = new Set(["listTasks_tasks", "listDelegates"]);
const caller = z.object({ ownerId: z.string(), sessionId: z.string(), idempotencyKey: z.string().optional() });

/** Every change that comes from outside. It is plain data, so that it can be sent to the node that has the conversation. */
export const writeSchema = z.discriminatedUnion("kind", [
  caller.extend({ kind: z.literal("action"), name: z.string(), input: z.unknown().optional() }),
  caller.extend({ kind: z.literal("attach"), path: z.string(), blobId: z.string(), size: z.number() }),
  caller.extend({ kind: z.literal("delete") }),
]);
export type Write = z.infer<typeof writeSchema>;

export function ownSession(state: ConversationState, { ownerId, sessionId }: Caller): Session {
  const session = state.ownerId === ownerId ? state.sessions.get(sessionId) : undefined;
  if (!session) throw sessionNotFound(sessionId);
  return session;
}

/** Applies a write and answers once it is committed, together with all that follows from it. */
export async function execute(
  conversation: LiveConversation,
  write: Exclude<Write, { kind: "delete" }>,
): Promise<ActionResult> {
  const session = ownSession(conversation.state, write);
  // A command must not find a task ended but its pieces still open.
  conversation.settle();
  const result = write.kind === "action" ? await act(conversation, session, write) : attach(conversation, write);
  return conversation.view(() => result);
}

function attach(
  conversation: LiveConversation,
  { path, blobId, size }: Extract<Write, { kind: "attach" }>,
): ActionResult {
  const known = conversation.state.files.get(path)?.find((file) => file.blobId === blobId);
  return { ok: true, file: known ?? recordFile(conversation, { path, blobId, size, source: "attachment" }) };
}

function act(
  conversation: LiveConversation,
  session: Session,
  command: Extract<Write, { kind: "action" }>,
): ActionResult | Promise<ActionResult> {
  const { name, idempotencyKey } = command;
  if (idempotencyKey === undefined || READS.has(name)) return perform(conversation, session, command);
  const key = `${session.id} ${name} ${idempotencyKey}`;
  const earlier = conversation.state.commandResults.get(key) ?? conversation.actionsUnderWay.get(key);
  if (earlier) return earlier as ActionResult | Promise<ActionResult>;
  // The record shares a commit with the change, so a repeat finds both or neither. One that changed nothing is recorded
  // too, or its repeat could act on what has happened since.
  const record = (result: ActionResult): ActionResult => {
    conversation.emit({ type: "command-recorded", sessionId: session.id, key, result });
    return result;
  };
  const result = perform(conversation, session, command);
  if (!(result instanceof Promise)) return record(result);
  const recorded = result.then(record).finally(() => conversation.actionsUnderWay.delete(key));
  conversation.actionsUnderWay.set(key, recorded);
  return recorded;
}

function perform(
  conversation: LiveConversation,
  session: Session,
  { name, input }: Extract<Write, { kind: "action" }>,
): ActionResult | Promise<ActionResult> {
  const action = findAction(conversation, session, name);
  if (!action) throw requestError("not_found", `unknown_action: this session has no action "${name.slice(0, 100)}".`);
  const parsed = checked(action.inputSchema, input ?? {});
  const stray = strayList(jsonSchemaOf(action.inputSchema), input);
  if (stray) throw requestError("bad_request", stray);
  return action.execute(parsed as never);
}
