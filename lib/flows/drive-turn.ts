import { activateSkills } from "../definitions/activation.ts";
import { requestReview } from "../delegation/drain.ts";
import { queueInput } from "../delegation/emit.ts";
import { isUnsettled, turnCanGoOn } from "../journal/activity.ts";
import { boardAt, startsTurn } from "../journal/lookup.ts";
import { ENGINE } from "../journal/records.ts";
import { textOf } from "../journal/reply.ts";
import type { BoardState, InputEntry, Session, Turn } from "../journal/state.ts";
import { runTurn } from "../turn/run-turn.ts";
import type { TurnPlan } from "../turn/take-step.ts";
import type { FlowContext, FlowHost } from "./flow.ts";
import { flowOf } from "./flow-context.ts";
import { hasFixedRouting } from "./routing.ts";
import { agentPlan, workerPlan } from "./turn-plan.ts";
import { endTurn, hear } from "./turns.ts";

const REMINDER = "[Reminder]";

/** Takes a session's open turn as far as it can go, as its flow defines it. */
export async function driveTurn(host: FlowHost, session: Session, signal: AbortSignal): Promise<void> {
  const { turn } = session;
  if (!turn) return;
  // A fixed routing passes each message on in a turn of its own, unless this one cannot end first.
  const leaves = ({ kind }: InputEntry): boolean => kind === "message" && !isPaused(host) && !awaitedBoard(host, turn);
  const run = (plan: () => TurnPlan, routes = false): Promise<void> =>
    runTurn(
      host,
      session,
      {
        plan,
        hear: () => hear(host, session, (input) => isUrgent(turn, input) && !(routes && leaves(input))),
        conclude: () => conclude(host, session, turn),
        fail: (reason) => endTurn(host, session, reason),
      },
      signal,
    );
  if (session.kind === "agent") return run(() => agentPlan(host, session));

  const found = flowOf(host, session, turn);
  if (!found) {
    const error = `unknown_worker: "${session.worker}" is not on the roster any more, or its file has an error.`;
    return endTurn(host, session, error);
  }
  const { flow, context } = found;
  const cause = turn.heard.find(startsTurn);
  const definition = (cause?.kind === "notice" && flow.internal?.actions.taskEnded) || flow.actions.run;
  if (turn.steps.length === 0) {
    // A message that came during a pause makes the turn able to go on only once it has been heard.
    if (!turn.exempt && session.inbox.some((input) => input.kind === "message") && isPaused(host)) {
      hear(host, session, (input) => input.kind === "message");
    }
    const handled = (await definition.route?.(context, signal)) || (!signal.aborted && correctCommand(context, cause));
    if (signal.aborted || (!handled && !turnCanGoOn(host.state, session))) return;
    if (handled) return endTurn(host, session);
  }
  const routes = flow.actions.run.route !== undefined && hasFixedRouting(context);
  return run(() => workerPlan(flowOf(host, session, turn)?.context ?? context, definition), routes);
}

function isPaused({ state }: FlowHost): boolean {
  return state.runs.at(-1)?.pause !== undefined;
}

/** What cannot wait for the next turn: the user, a reminder, and the result of this turn's own board. */
function isUrgent(turn: Turn, { kind, about }: InputEntry): boolean {
  return kind === "message" || kind === "reminder" || (about !== undefined && about.boardId === turn.boardId);
}

/** A mistyped `/name` costs no model call. One that is like no skill may be meant as text, and is answered. */
function correctCommand(
  { worker, engine: { host, session, skills } }: FlowContext,
  cause: InputEntry | undefined,
): boolean {
  if (cause?.kind !== "message" || session.turn?.heard.findLast(startsTurn) !== cause) return false;
  const { unknownCommand } = activateSkills({ held: skills, binding: worker.skills, message: cause.text });
  if (!unknownCommand) return false;
  const { name, suggestion } = unknownCommand;
  const text = `There is no skill /${name}. ${suggestion ? `Did you mean /${suggestion}?` : "It was sent as plain text."}`;
  const last = session.transcript.at(-1);
  const tone = suggestion ? "error" : "info";
  if (last?.type !== "note") host.emit({ type: "note-added", sessionId: session.id, tone, text });
  return suggestion !== undefined;
}

/** A turn stays open until its model has the result of its board, and is reminded once of tasks it never ran. */
function conclude(host: FlowHost, session: Session, turn: Turn): void {
  const board = turn.boardId === undefined ? undefined : boardAt(host.state, turn.boardId);
  const news = session.inbox.some(({ about }) => about?.boardId === turn.boardId);
  if (board && board.held.size > 0 && !news) requestReview(host, board);
  const awaited = awaitedBoard(host, turn);
  const reminded = turn.heard.some(({ kind, text }) => kind === "reminder" && text.startsWith(REMINDER));
  if (board && !isUnsettled(board) && board.ready.size > 0 && !reminded) {
    const ids = [...board.ready].slice(0, 20).map(({ id }) => id);
    const text = `${REMINDER} You added tasks that have not run (${ids.join(", ")}). Call runBoard, or cancel them.`;
    queueInput(host, session.id, { kind: "reminder", author: ENGINE, text });
  }
  // With the board at rest, a new message is better served by a new turn, unless this turn's reply is a task's result.
  const stays = awaited !== undefined || session.task !== undefined;
  const holds = (input: InputEntry): boolean => isUrgent(turn, input) && (stays || input.kind !== "message");
  if (session.inbox.some(holds)) hear(host, session, (input) => isUrgent(turn, input));
  else if (awaited)
    host.emit({
      type: "call-waiting",
      sessionId: session.id,
      key: turn.id,
      wait: { on: "board", boardId: awaited.id },
    });
  else
    endTurn(host, session, endedInSilence(turn) ? "empty_reply: the model ended its turn without a reply." : undefined);
}

/** The turn's skill board, or a fixed board that it called, while the result is still to come. */
function awaitedBoard({ state }: FlowHost, turn: Turn): BoardState | undefined {
  const called = [...turn.asideCalls.keys()].map((key) => state.waits.get(key));
  const ids = [turn.boardId, ...called.map((wait) => (wait?.on === "board" ? wait.boardId : undefined))];
  return ids.flatMap((id) => (id === undefined ? [] : boardAt(state, id))).find(isUnsettled);
}

/** Saying nothing is fine after filing work, after handing off, and in answer to a task's news. */
function endedInSilence({ steps, filed, heard }: Turn): boolean {
  const last = steps.at(-1);
  if (!last || last.calls.length > 0 || textOf(last.parts).trim() !== "") return false;
  return filed.length === 0 && !heard.some(({ kind, about }) => kind === "notice" && about?.taskId !== undefined);
}
