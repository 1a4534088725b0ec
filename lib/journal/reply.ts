import { z } from "zod";

/** What a provider attached to a part and wants back with it: signatures, encrypted reasoning, item ids. */
const providerOptions = z.record(z.string(), z.record(z.string(), z.unknown())).optional();

export const replyPartSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string(), providerOptions }),
  z.object({ type: z.literal("reasoning"), text: z.string(), providerOptions }),
  z.object({
    type: z.literal("tool-call"),
    toolCallId: z.string(),
    toolName: z.string(),
    /** The arguments as the model wrote them, which may not be valid JSON. */
    input: z.string(),
    providerOptions,
  }),
]);

/** One piece of a model's reply, as it is stored. */
export type ReplyPart = z.infer<typeof replyPartSchema>;

export function textOf(parts: readonly ReplyPart[]): string {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** Ends the demo model's replies, so that they are marked wherever they are read. The browser draws its own mark. */
export const DEMO_FOOTER =
  "_Demo model: it follows simple rules and knows nothing. Set OPENAI_API_KEY, or open Settings, to connect a real one._";
