import { z } from "zod";
import { descriptionSchema, listSchema, textSchema, toolsSchema } from "./form-field-schema.ts";

export const AGENT_SOURCES = ["prompt", "prompt-ref", "agent-ref"] as const;

const agentFormSchema = z.object({
  name: z
    .string()
    .regex(
      /^\p{L}(?:[\p{L}\p{N}\p{M}_. -]{0,78}[\p{L}\p{N}\p{M}])?$/u,
      "Start with a letter; then use letters, digits and hyphens.",
    ),
  description: textSchema,
  source: z.enum(AGENT_SOURCES),
  /** The prompt, the prompt file's path or the registered agent's name, as `source` says. */
  value: textSchema.min(1, "An agent needs a prompt, a prompt file or a registered name."),
  /** For an `agent-ref`, these three are its `agent-overrides`. */
  tools: toolsSchema,
  model: textSchema,
  visibility: z.union([z.enum(["sub", "primary"]), z.object({ client: z.boolean(), history: z.boolean() })]).nullable(),
  /** `context-supply: conversation`. */
  seesConversation: z.boolean(),
});

/** A SKILL.md as a form. Empty text and null mean that the file leaves the key out. */
export const skillFormSchema = z.object({
  description: descriptionSchema,
  body: textSchema,
  argumentHint: textSchema,
  keywords: listSchema(
    textSchema.regex(
      /^(?!-$)[^\n,;，、()[\]{}"'`“‘][^\n,;，、()[\]{}]*$/,
      "Use a word or phrase with no commas or brackets.",
    ),
  ),
  modelInvocable: z.boolean(),
  allowedTools: toolsSchema,
  agents: z
    .array(agentFormSchema)
    .refine((agents) => new Set(agents.map(({ name }) => name)).size === agents.length, "Two agents share a name."),
});

export type AgentForm = z.infer<typeof agentFormSchema>;
export type SkillForm = z.infer<typeof skillFormSchema>;
