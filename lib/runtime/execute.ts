import { z } from "zod";
import { findAction } from "../flows/actions.ts";
import type { ActionResult } from "../journal/action-schema.ts";
import type { ConversationState, Session } from "../journal/state.ts";
import { recordFile } from "../turn/files.ts";
import { checked, requestError, sessionNotFound } from "./errors.ts";
import type { LiveConversation } from "./live-conversation.ts";
import type { Caller } from "./types.ts";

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
  const key = idempotencyKey === undefined ? undefined : `${session.id} ${name} ${idempotencyKey}`;
  const earlier = key === undefined ? undefined : conversation.state.commandResults.get(key);
  if (earlier) return earlier as ActionResult;
  const action = findAction(conversation, session, name);
  if (!action) throw requestError("not_found", `unknown_action: this session has no action "${name.slice(0, 100)}".`);
  const input = checked(action.inputSchema, command.input ?? {});
  const { cursor } = conversation.state;
  // The record shares a commit with the change, so a repeat finds both or neither. A read needs none.
  const record = (result: ActionResult): ActionResult => {
    if (key !== undefined && conversation.state.cursor > cursor) {
      conversation.emit({ type: "command-recorded", sessionId: session.id, key, result });
    }
    return result;
  };
  const result = action.execute(input as never);
  return result instanceof Promise ? result.then(record) : record(result);
}
