import type { JSONSchema7 } from "@ai-sdk/provider";
import type { z } from "zod";
import type { ActionResult } from "../journal/action-schema.ts";
import type { WaitFor } from "../journal/records.ts";
import type { Session, TaskRef, Wait } from "../journal/state.ts";
import { jsonSchemaOf, parseInput } from "../tools/input.ts";

/** A call that waits holds nothing in memory. It is run again, with `waited` set, once the wait is over. */
export type ToolOutcome = { output: unknown } | { error: string } | { wait: WaitFor };

export type CallContext = {
  key: string;
  session: Session;
  /** The task for which it runs. */
  task?: TaskRef;
  waited?: Wait;
  /** It had begun when the process ended. */
  cutOff: boolean;
  signal: AbortSignal;
};

export type TurnTool = {
  description: string;
  inputSchema: JSONSchema7;
  /** A step made only of successful calls to such tools ends the turn. */
  final?: boolean;
  /** One that answers without a promise shares a commit with its result, and so happens exactly once. */
  run(input: unknown, call: CallContext): ToolOutcome | Promise<ToolOutcome>;
};

type Answer = ActionResult | ToolOutcome;

/** One of the engine's own tools. A refusal goes to the model whole, as a result that it can correct. */
export function engineTool<Input>(
  description: string,
  schema: z.ZodType<Input>,
  run: (input: Input, call: CallContext) => Answer,
): TurnTool {
  return {
    description,
    inputSchema: jsonSchemaOf(schema),
    run(input, call): ToolOutcome {
      const parsed = parseInput(schema, input);
      const answer: Answer = parsed.ok ? run(parsed.value, call) : parsed;
      if (!("ok" in answer)) return answer;
      return answer.ok ? { output: answer } : { error: JSON.stringify(answer) };
    },
  };
}

export function messageOfError(error: unknown): string {
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}
