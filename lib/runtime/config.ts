import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { Tool } from "ai";
import { z } from "zod";
import { registeredAgentSchema } from "../definitions/known.ts";
import type { WorkerFlow } from "../flows/flow.ts";
import { describeIssues } from "../tools/input.ts";

const has = (value: unknown, key: string): boolean => typeof value === "object" && value !== null && key in value;
const whole = z.number().int("must be a whole number").min(1, "must be at least 1");
const toolKey = z.string().regex(/^[\w-]{1,64}$/, "a tool's key is up to 64 letters, digits, _ and -");

const configSchema = z.strictObject({
  tools: z
    .record(
      toolKey,
      z.custom<Tool & { readOnly?: boolean }>((tool) => has(tool, "execute"), "must be a tool with execute"),
    )
    .default({}),
  agents: z.record(z.string(), registeredAgentSchema).default({}),
  flows: z
    .record(
      z.string(),
      z.custom<WorkerFlow>((flow) => has(flow, "build"), "must be made by workerFlow"),
    )
    .default({}),
  models: z
    .record(z.string(), z.union([z.string(), z.custom<LanguageModelV3>((model) => has(model, "doStream"))]))
    .default({}),
  workerModelId: z.string().optional(),
  limits: z
    .strictObject({
      maxEnqueuedTasks: whole.nullish(),
      maxTotalTasks: whole.nullish(),
      taskChainLimit: whole.optional(),
      budget: z.strictObject({ tokens: whole, usd: z.number().positive(), calls: whole }).partial().optional(),
    })
    .default({}),
});

/** What `muster.config.ts` default-exports. */
export type MusterConfig = z.input<typeof configSchema>;
export type Config = z.output<typeof configSchema>;

/** Throws with the field at fault. */
export function parseConfig(config: unknown): Config {
  const parsed = configSchema.safeParse(config);
  if (parsed.success) return parsed.data;
  throw new TypeError(describeIssues(parsed.error.issues).replace("invalid_input: ", ""));
}
