import { isUnsettled, stillWaits } from "../journal/activity.ts";
import { boardAt } from "../journal/lookup.ts";
import { ENGINE } from "../journal/records.ts";
import type { Call, Session, Turn } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import type { TurnPlan } from "./take-step.ts";
import type { TurnHost } from "./turn-host.ts";
import type { CallContext, ToolOutcome } from "./turn-tool.ts";

type Result = NonNullable<Call["result"]>;

/** In characters, for a tool's result and a task's output alike. */
const MAX_OUTPUT = 10_000_000;
const GOES_ON =
  "The user has written, and this board has not finished. Answer them. Do not call it again: its result will follow.";

/**
 * Runs the turn's unfinished calls that are not waiting. They start in the model's order, so those that
 * answer at once, as the task tools do, take effect in that order. The others run side by side.
 */
export async function runCalls(
  host: TurnHost,
  session: Session,
  turn: Turn,
  plan: () => TurnPlan,
  signal: AbortSignal,
): Promise<void> {
  const running: Promise<void>[] = [];
  let { tools } = plan();
  for (const call of [...turn.asideCalls.values(), ...turn.openCalls.values()]) {
    const { key } = call;
    const waited = host.state.waits.get(key);
    if (stillWaits(host.state, waited)) continue;
    const board = waited?.on === "board" ? boardAt(host.state, waited.boardId) : undefined;
    // A message cut the wait short. Unlike runBoard, this call still has its own code to run after the drain.
    if (board?.kind === "fixed" && isUnsettled(board)) {
      const text = asText({ status: "running", hint: GOES_ON, tasks: board.counts });
      host.emit({ type: "call-set-aside", sessionId: session.id, key, text });
      continue;
    }
    const record = (outcome: ToolOutcome): void => {
      if (signal.aborted) return;
      if ("wait" in outcome) host.emit({ type: "call-waiting", sessionId: session.id, key, wait: outcome.wait });
      else if (turn.asideCalls.has(key)) finishLate(host, session, call, resultOf(outcome));
      else host.emit({ type: "call-finished", sessionId: session.id, key, ...resultOf(outcome) });
    };
    const loaded = turn.skills.length;
    const context = { key, session, task: session.task, waited, cutOff: call.started === true, signal };
    const outcome = invoke(tools, call, context);
    if (outcome instanceof Promise) running.push(outcome.then(record));
    else record(outcome);
    // A skill that one call loads is there for the next.
    if (turn.skills.length > loaded) ({ tools } = plan());
  }
  await Promise.all(running);
}

/** The call's place in the history is taken, so its result comes as an input. */
function finishLate(host: TurnHost, { id: sessionId }: Session, { key, name }: Call, { text, isError }: Result): void {
  const news = `[Notice from your board] Your call to ${name} has ${isError ? "failed" : "finished"}.`;
  const input = { kind: "reminder", author: ENGINE, text: news, prompt: `${news}\n${text}` } as const;
  host.emit({ type: "call-finished", sessionId, key, text: "", isError });
  host.emit({ type: "input-queued", sessionId, input });
}

/** The error for an output that is too long to keep. */
export function oversize(text: string): string | undefined {
  if (text.length <= MAX_OUTPUT) return undefined;
  return `output_too_large: the result has ${text.length} characters, and the limit is ${MAX_OUTPUT}.`;
}

function resultOf(outcome: Exclude<ToolOutcome, { wait: unknown }>): Result {
  const text = "error" in outcome ? outcome.error : asText(outcome.output);
  const refusal = oversize(text);
  return { text: refusal ?? text, isError: "error" in outcome || refusal !== undefined };
}

function invoke(tools: TurnPlan["tools"], call: Call, context: CallContext): ToolOutcome | Promise<ToolOutcome> {
  const tool = tools.get(call.name);
  if (!tool) {
    const offered = tools.size > 0 ? `Your tools are: ${[...tools.keys()].join(", ")}.` : "You have no tools.";
    return { error: `unknown_tool: there is no tool "${call.name}". ${offered}` };
  }
  let input: unknown;
  try {
    input = JSON.parse(call.input.trim() || "{}");
  } catch (error) {
    return {
      error: `invalid_input: the arguments are not valid JSON (${(error as Error).message}). Send the call again.`,
    };
  }
  return tool.run(input, context);
}
