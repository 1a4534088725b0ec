import { requestReview } from "../delegation/drain.ts";
import { joinRun } from "../delegation/emit.ts";
import { wordInputs } from "../delegation/notices.ts";
import { linkRetry } from "../delegation/split.ts";
import { startsTurn } from "../journal/lookup.ts";
import type { InputEntry, Session } from "../journal/state.ts";
import type { FlowHost } from "./flow.ts";
import { answerPost } from "./posts.ts";

/**
 * Opens a turn if something in the inbox calls for one. A person or an assignment goes first. Completions and cancels
 * that wait together share a turn, and every other notice has one to itself.
 */
export function startTurn(host: FlowHost, session: Session): void {
  const { inbox } = session;
  const first = inbox.find(({ kind }) => kind === "task" || kind === "message") ?? inbox.find(startsTurn);
  if (!first) return;
  const shares = ({ kind, about }: InputEntry): boolean =>
    kind === "notice" && (about?.news === "completed" || about?.news === "cancelled");
  joinRun(host);
  host.emit({ type: "turn-started", sessionId: session.id });
  hear(host, session, (input) => input === first || (shares(first) && shares(input)));
}

/** Moves the chosen inputs into the history, with those that were waiting for a turn to ride on. */
export function hear(host: FlowHost, session: Session, chosen: (input: InputEntry) => boolean): void {
  const inputs = session.inbox.filter((input) => !startsTurn(input) || chosen(input));
  if (inputs.length === 0) return;
  host.emit({ type: "inputs-heard", sessionId: session.id, heard: wordInputs(host.state, session, inputs) });
}

/** Ends the open turn, and in the same commit does all that follows from that. With an `error`, it failed. */
export function endTurn(host: FlowHost, session: Session, error?: string): void {
  const { turn } = session;
  if (!turn) return;
  host.emit({
    type: "turn-ended",
    sessionId: session.id,
    outcome: error === undefined ? "completed" : "failed",
    error,
  });
  linkRetry(host, session, turn);
  answerPost(host, session, turn);
  for (const board of session.boards) if (board.held.size > 0) requestReview(host, board);
}
