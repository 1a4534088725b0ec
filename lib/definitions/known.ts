import { z } from "zod";

/** An entry of the `agents` registry in muster.config.ts, which a skill borrows with `agent-ref`. */
export const registeredAgentSchema = z.strictObject({
  description: z.string().optional(),
  prompt: z.string().min(1),
  tools: z.array(z.string()).optional(),
  model: z.string().optional(),
  visibility: z
    .union([z.enum(["sub", "primary"]), z.strictObject({ client: z.boolean(), history: z.boolean() })])
    .optional(),
});

export type RegisteredAgent = z.infer<typeof registeredAgentSchema>;

/** What the app offers a file to refer to. */
export type Known = {
  /** Whether a key is the catalog's. Answer true for a built-in tool that is merely not set up. */
  tools: (key: string) => boolean;
  flows: readonly string[];
  agents: Record<string, RegisteredAgent>;
};
