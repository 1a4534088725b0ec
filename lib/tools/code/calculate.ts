import { z } from "zod";
import { defineTool } from "../define-tool.ts";
import { runInThread } from "../threads/run-in-thread.ts";
import type { CatalogTool } from "../types.ts";

export const calculate: CatalogTool = defineTool({
  description: 'Evaluates one math expression, such as "1200 * 1.05^3", "mean(3, 5, 9)" or "5 km to mile".',
  input: z.object({ expression: z.string().trim().min(1).max(10_000) }),
  readOnly: true,
  echoes: () => true,
  execute: async ({ expression }, { signal }) => ({
    result: await runInThread("calculate", expression, { lane: "quick", seconds: 3, what: "the expression", signal }),
  }),
});
