import { stillWaits } from "../journal/activity.ts";
import type { Call, Session, Turn } from "../journal/state.ts";
import { asText } from "../journal/wire.ts";
import type { TurnPlan } from "./take-step.ts";
import type { TurnHost } from "./turn-host.ts";
import type { CallContext, ToolOutcome } from "./turn-tool.ts";

/** In characters, for a tool's result and a task's output alike. */
const MAX_OUTPUT = 10_000_000;

/**
 * Runs the open calls of the turn's last step that are not waiting. They start in the model's order, so those that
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
  for (const call of [...turn.openCalls.values()]) {
    const { key } = call;
    const waited = host.state.waits.get(key);
    if (stillWaits(host.state, waited)) continue;
    const record = (outcome: ToolOutcome): void => {
      if (signal.aborted) return;
      if ("wait" in outcome) host.emit({ type: "call-waiting", sessionId: session.id, key, wait: outcome.wait });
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

/** The error for an output that is too long to keep. */
export function oversize(text: string): string | undefined {
  if (text.length <= MAX_OUTPUT) return undefined;
  return `output_too_large: the result has ${text.length} characters, and the limit is ${MAX_OUTPUT}.`;
}

function resultOf(outcome: Exclude<ToolOutcome, { wait: unknown }>): NonNullable<Call["result"]> {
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
