import { hasCallToRun, turnCanGoOn } from "../journal/activity.ts";
import { textOf } from "../journal/reply.ts";
import type { Session, Turn } from "../journal/state.ts";
import { runCalls } from "./run-calls.ts";
import { type TurnPlan, takeStep } from "./take-step.ts";
import type { TurnHost } from "./turn-host.ts";

const MAX_STEPS = 40;

/** What a flow decides about a turn. */
export type TurnDriver = {
  /** Asked for again at every step, because tools and instructions can change between two. */
  plan(): TurnPlan;
  /** Moves into the history whatever the model should have before its next step. */
  hear(): void;
  /** The model has nothing more to say: end the turn, give it something to answer, or wait. */
  conclude(): void;
  fail(reason: string): void;
};

/**
 * Takes a session's open turn as far as it can go. All of its position is in the state, so it returns whenever the
 * turn has to wait, and starting it again, after that wait or after a restart, goes on from the last stored step.
 */
export async function runTurn(
  host: TurnHost,
  session: Session,
  driver: TurnDriver,
  signal: AbortSignal,
): Promise<void> {
  const { turn } = session;
  while (turn && !signal.aborted && turnCanGoOn(host.state, session)) {
    if (hasCallToRun(host.state, turn)) {
      await runCalls(host, session, turn, driver.plan, signal);
    } else if (hasFinished(session, turn, driver)) {
      driver.conclude();
    } else if (stepsOnItsOwn(session, turn) >= MAX_STEPS) {
      driver.fail(`step_cap_reached: the model was still calling tools after ${MAX_STEPS} steps.`);
    } else {
      driver.hear();
      const failure = await takeStep(host, session, driver.plan(), signal);
      if (failure && !signal.aborted) driver.fail(failure);
    }
  }
}

/** All that the model wrote in a turn, so that a report is not lost to a later "see above". */
export function replyOf(turn: Turn): string {
  return turn.steps
    .map((step) => textOf(step.parts).trim())
    .filter(Boolean)
    .join("\n\n");
}

/** A person who keeps talking keeps a turn open, so the cap counts from their last message. */
function stepsOnItsOwn({ history }: Session, turn: Turn): number {
  const since = history.slice(history.findLastIndex((entry) => entry.type === "input" && entry.kind === "message") + 1);
  return Math.min(turn.steps.length, since.filter((entry) => entry.type === "step").length);
}

function hasFinished(session: Session, turn: Turn, driver: TurnDriver): boolean {
  const last = turn.steps.at(-1);
  if (!last || session.history.at(-1) !== last) return false;
  if (last.calls.length === 0) return true;
  const { tools } = driver.plan();
  return last.calls.every((call) => tools.get(call.name)?.final && !call.result?.isError);
}
