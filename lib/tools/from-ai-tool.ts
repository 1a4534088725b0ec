import type { JSONSchema7 } from "@ai-sdk/provider";
import { asSchema, type Tool } from "ai";
import type { z } from "zod";
import { describeIssues, repairInput } from "./input.ts";
import { checkAgainst } from "./json-schema-input.ts";
import type { CatalogTool, ParsedInput } from "./types.ts";

/** Adapts an AI SDK tool. Throws when the tool could never run, so that the fault shows at start-up. */
export function fromAiTool(tool: Tool & { readOnly?: boolean }): CatalogTool {
  const { execute, needsApproval } = tool;
  if (!execute) throw new Error("invalid_tool: a tool needs an `execute` function.");
  const schema = asSchema(tool.inputSchema);
  if ("then" in schema.jsonSchema)
    throw new Error("invalid_tool: `inputSchema` must not be a promise. Await it first.");
  const { $schema: _, ...inputSchema } = schema.jsonSchema as JSONSchema7;
  const standard = "~standard" in tool.inputSchema ? tool.inputSchema["~standard"] : undefined;

  return {
    description: tool.description ?? "",
    inputSchema,
    readOnly: tool.readOnly === true,
    async parse(input): Promise<ParsedInput> {
      const repaired = repairInput(inputSchema, input);
      if (!repaired.ok) return repaired;
      if (!schema.validate) return checkAgainst(inputSchema, repaired.value);
      // The SDK always validates asynchronously, which is several times slower than a schema's own way.
      const own = standard?.validate(repaired.value);
      const checked = own instanceof Promise ? await own : own;
      if (checked && !checked.issues) return { ok: true, value: checked.value };
      const result = await schema.validate(repaired.value);
      if (result.success) return { ok: true, value: result.value };
      const { issues = [{ path: [], message: result.error.message }] } = result.error as Partial<z.ZodError>;
      return { ok: false, error: describeIssues(issues) };
    },
    approval: needsApproval
      ? async (input, { callId }): Promise<string | undefined> => {
          const asks = needsApproval === true || (await needsApproval(input, { toolCallId: callId, messages: [] }));
          return asks ? "This tool asks for your approval before it runs." : undefined;
        }
      : undefined,
    async execute(input, { callId, signal }): Promise<unknown> {
      const output = await execute.call(tool, input, { toolCallId: callId, messages: [], abortSignal: signal });
      return toJson(output?.[Symbol.asyncIterator] ? await lastOf(output, signal) : output);
    },
  };
}

/** A streaming tool yields its progress, and its result last. */
async function lastOf(outputs: AsyncIterable<unknown>, signal: AbortSignal): Promise<unknown> {
  let last: unknown;
  for await (last of outputs) signal.throwIfAborted();
  return last;
}

/** A value as it will read back from storage. */
export function toJson(output: unknown): unknown {
  if (typeof output === "string") return output;
  try {
    return JSON.parse(JSON.stringify(output, keepContents) ?? "null");
  } catch (error) {
    throw new Error(`invalid_output: the tool ran, but its result is not JSON: ${(error as Error).message}`);
  }
}

/** JSON would write each of these as `{}`, or throw. */
function keepContents(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return value.toString();
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  return value instanceof Error ? { name: value.name, message: value.message } : value;
}
