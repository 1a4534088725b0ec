import { z } from "zod";
import { descriptionSchema, namesSchema, textSchema, toolsSchema } from "./form-field-schema.ts";
import { MAX_DELEGATES, MAX_ROUNDS } from "./limits.ts";

export const ROUTINGS = ["judgment", "best-fit", "round-robin", "everyone"] as const;
export const TAKES = ["posts", "tasks", "both"] as const;

/** A WORKER.md as a form. Empty text and null mean that the file leaves the key out. */
export const workerFormSchema = z
  .object({
    description: descriptionSchema,
    instructions: textSchema,
    flow: textSchema.min(1, "Choose a flow."),
    model: textSchema,
    tools: toolsSchema,
    skills: z.object({
      active: namesSchema,
      allowed: namesSchema.nullable(),
      delegation: z.boolean().nullable(),
      guidance: z.boolean().nullable(),
    }),
    delegates: namesSchema.max(MAX_DELEGATES, `A worker can have ${MAX_DELEGATES} delegates.`),
    takes: z.enum(TAKES).nullable(),
    routing: z.enum(ROUTINGS),
    fallback: textSchema,
    rounds: z.number().int().min(0).max(MAX_ROUNDS),
  })
  .refine((form) => !form.fallback || form.delegates.includes(form.fallback), {
    path: ["fallback"],
    message: "The fallback must be one of the delegates.",
  });

export type WorkerForm = z.infer<typeof workerFormSchema>;
