import { z } from "zod";
import { wholeNumber } from "../board/caps.ts";
import type { TaskDraft } from "../delegation/add-task.ts";
import type { TaskCollection } from "../delegation/task-collection.ts";
import { type BoardOptions, type BoardResult, type BoardTool, boardTool, resultOf } from "./task-board.ts";

/** `continue` drains again what the judge has added or unblocked itself, and `replan` adds these tasks first. */
type Verdict =
  { decision: "done" | "continue"; reason?: string } | { decision: "replan"; tasks: TaskDraft[]; reason?: string };

type LoopRound<Input> = { input: Input; tasks: TaskCollection; iteration: number; signal: AbortSignal };
export type LoopResult = BoardResult & { iterations: number; goalMet: boolean };

export type LoopOptions<Input, Output> = BoardOptions<Input> & {
  seed: TaskDraft[] | ((input: Input) => TaskDraft[] | Promise<TaskDraft[]>);
  /** Runs after each drain, and again if a restart cuts it off. */
  judge(round: LoopRound<Input>): Verdict | Promise<Verdict>;
  maxIterations?: number;
  /** `goalMet` is false when the iterations ran out first. */
  finalize?(round: LoopRound<Input> & { goalMet: boolean }): Output | Promise<Output>;
};

const verdictSchema = z.union([
  z.object({ decision: z.enum(["done", "continue"]) }),
  z.object({ decision: z.literal("replan"), tasks: z.array(z.unknown()) }),
]);

/** A tool that seeds a board, then drains and judges it until the goal is met or the iterations run out. */
export function goalSeekLoop<Input = Record<string, never>, Output = LoopResult>(
  options: LoopOptions<Input, Output>,
): BoardTool<Input, Output> {
  const { seed, judge, finalize } = options;
  const maxIterations = wholeNumber("maxIterations", options.maxIterations ?? 3);
  return boardTool(options, async ({ input: given, drains: iteration, tasks, signal }) => {
    const input = given as Input;
    if (iteration === 0) return { drain: typeof seed === "function" ? await seed(input) : seed };
    const round = { input, tasks, iteration, signal };
    const verdict = await judge(round);
    if (!verdictSchema.safeParse(verdict).success) {
      throw new Error(`bad_verdict: the judge of ${options.name} must decide done, continue, or replan with tasks.`);
    }
    const goalMet = verdict.decision === "done";
    if (!goalMet && iteration < maxIterations) return { drain: verdict.decision === "replan" ? verdict.tasks : [] };
    return {
      result: finalize ? await finalize({ ...round, goalMet }) : { ...resultOf(tasks), iterations: iteration, goalMet },
    };
  });
}
