import { z } from "zod";

/** Text as a file gives it back: trimmed, with plain line feeds. */
export const textSchema = z
  .string()
  .overwrite((text) => text.replace(/\r\n?/g, "\n").trim())
  .refine((text) => !text.includes("\0"), "Remove the NUL character.");

export const descriptionSchema = textSchema.min(1, "Say in a line what it does.");

export function listSchema(item: z.ZodString): z.ZodArray<z.ZodString> {
  return z.array(item).overwrite((items) => [...new Set(items)]);
}

const WORD = "(?!-$)[^\\s\\0,;，、()[\\]{}\"'`“‘]+";

export const namesSchema = listSchema(
  z.string().regex(new RegExp(`^${WORD}$`), "Use a name with no spaces or commas."),
);

/** Null is no `tools` line at all, which is not the same as an empty list. Another product's `Bash(git:*)` may stay. */
export const toolsSchema = listSchema(
  z
    .string()
    .regex(new RegExp(`^(?!(?:none|all)$)${WORD}(?:\\([^()[\\]{}\\0]*\\))?$`, "i"), "Use a tool's catalog key."),
).nullable();
