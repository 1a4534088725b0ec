import { z } from "zod";
import { firstWords } from "@/lib/board/board.ts";
import { taskStatusSchema } from "@/lib/board/status.ts";

const splitSchema = z.object({
  pieces: z.array(
    z.object({ taskId: z.string(), goal: z.string(), status: taskStatusSchema, output: z.unknown().optional() }),
  ),
  summary: z.string(),
});

/** The output of a task that was split, if this is one. */
export function splitOf(value: unknown): z.infer<typeof splitSchema> | undefined {
  return splitSchema.safeParse(value).data;
}

/** Any value as text to read, copy or compare. */
export function readable(value: unknown): string {
  const split = splitOf(value);
  if (!split) return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
  const pieces = split.pieces.map(({ goal, output }) => `## ${firstWords(goal, 80)}\n\n${readable(output)}`);
  return [split.summary, ...pieces].join("\n\n");
}

/** A tool call's arguments or result, indented if it is JSON. */
export function indented(text: string): string {
  try {
    return readable(JSON.parse(text));
  } catch {
    return text;
  }
}
