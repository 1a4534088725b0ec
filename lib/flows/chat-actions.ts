import { firstWords } from "../board/board.ts";
import { decideReview } from "../delegation/drain.ts";
import { queueInput } from "../delegation/emit.ts";
import { isAtWork } from "../delegation/task-session.ts";
import type { ActionInput, ActionResult } from "../journal/action-schema.ts";
import { stillWaits } from "../journal/activity.ts";
import { isClosed, openRun } from "../journal/lookup.ts";
import { ENGINE } from "../journal/records.ts";
import type { Session } from "../journal/state.ts";
import type { FlowHost } from "./flow.ts";

const CLOSED: ActionResult = { ok: false, error: "session_closed: the task that this session worked has ended." };
const WROTE_INSTEAD = "The user wrote instead of approving. Their message follows.";

export function sendMessage(
  host: FlowHost,
  session: Session,
  { message, files = [], review }: ActionInput<"run">,
): ActionResult {
  const { state } = host;
  if (isClosed(state, session)) return CLOSED;
  const missing = files.find((path) => !state.files.has(path));
  if (missing !== undefined)
    return { ok: false, error: `file_not_found: "${missing}" has not been uploaded to this conversation.` };
  if (!state.title) host.emit({ type: "conversation-titled", sessionId: state.id, title: firstWords(message, 60) });

  // The turn could not hear the message while it waits for an approval, so writing instead of approving declines.
  for (const key of session.turn?.openCalls.keys() ?? []) decideApproval(host, { key, decision: "no" });
  // Nor while it waits for the review of a fixed board.
  for (const board of state.reviews) {
    if (board.kind === "fixed" && board.sessionId === session.id) decideReview(host, board, WROTE_INSTEAD);
  }
  // Where a refused key held up nothing but a reply, writing again is trying again.
  const cause = openRun(state)?.pause?.cause;
  if ((cause === "key" || cause === "quota") && ![...state.boards.values()].some(isAtWork)) resume(host);

  const attached = files.length > 0 ? { files, prompt: `${message}\n\n[Attached files: ${files.join(", ")}]` } : {};
  queueInput(host, session.id, { kind: "message", author: "user", text: message, review, ...attached });
  return { ok: true };
}

export function retryTurn(host: FlowHost, session: Session): ActionResult {
  if (isClosed(host.state, session)) return CLOSED;
  if (session.turn || session.lastTurn?.outcome !== "failed") {
    return { ok: false, error: "nothing_to_retry: the last turn of this session did not fail." };
  }
  const text = "[Your last reply failed before it was finished. Carry on with the request from where you were.]";
  queueInput(host, session.id, { kind: "reminder", author: ENGINE, text });
  return { ok: true };
}

export function resume(host: FlowHost): ActionResult {
  if (!openRun(host.state)?.pause) return { ok: false, error: "not_paused: there is no paused run to continue." };
  host.emit({ type: "run-resumed", sessionId: host.state.id });
  return { ok: true };
}

export function decideApproval(host: FlowHost, { key, decision }: ActionInput<"decideApproval">): ActionResult {
  const wait = host.state.waits.get(key);
  if (wait?.on !== "approval" || !stillWaits(host.state, wait)) {
    return { ok: false, error: "not_awaiting_approval: that call has been decided already, or has ended." };
  }
  host.emit({ type: "approval-decided", sessionId: wait.sessionId, key, decision });
  return { ok: true };
}
