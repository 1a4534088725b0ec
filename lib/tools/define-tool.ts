import type { z } from "zod";
import { jsonSchemaOf, parseInput } from "./input.ts";
import type { CatalogTool, ToolContext } from "./types.ts";

type ToolDefinition<Input> = {
  description: string;
  input: z.ZodType<Input>;
  readOnly: boolean;
  approval?(input: NoInfer<Input>, context: ToolContext): string | undefined;
  echoes?(input: NoInfer<Input>, context: ToolContext): boolean;
  execute(input: NoInfer<Input>, context: ToolContext): Promise<unknown>;
};

/** The tool's methods are given what `parse` returned. */
export function defineTool<Input>({ input, echoes, ...rest }: ToolDefinition<Input>): CatalogTool {
  return {
    ...rest,
    inputSchema: jsonSchemaOf(input),
    parse: (value) => parseInput(input, value),
    // This is asked about past calls, whose input is stored as the model sent it.
    echoes(value, context) {
      if (!echoes) return false;
      const parsed = parseInput(input, value);
      return !parsed.ok || echoes(parsed.value, context);
    },
  };
}
