import { z } from "zod";
import { addressSchema, workerIdSchema } from "../definitions/address-schema.ts";

export const MAX_PRIVATE_WORKERS = 50;
export const MAX_PRIVATE_BYTES = 64 * 1024;

/** A file of the workspace, or one of the caller's own workers. */
export const targetSchema = z.discriminatedUnion("kind", [
  ...addressSchema.options,
  z.object({ kind: z.literal("private"), id: workerIdSchema }),
]);

export const draftSchema = z.object({
  target: targetSchema,
  /** The version that the edits began from. Without one, the file is new. */
  version: z.string().optional(),
  source: z.string(),
  /** Edits to lay over `source`. A wrong value is reported at its field, so the shape is checked later. */
  form: z.record(z.string(), z.unknown()).optional(),
});

export type Target = z.infer<typeof targetSchema>;
export type Draft = z.infer<typeof draftSchema>;

/** A TEAM.md and an agent's prompt file have no form, and are opened in the same way whether they exist or not. */
export function isProse({ kind }: Target): boolean {
  return kind === "team" || kind === "prompt";
}

export function renamed(target: Target, name: string): Target {
  return "id" in target ? { ...target, id: name } : { ...target, name };
}
