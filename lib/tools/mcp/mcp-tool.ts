import { createHash } from "node:crypto";
import type { JSONSchema7 } from "@ai-sdk/provider";
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import { repairInput } from "../input.ts";
import { checkAgainst } from "../json-schema-input.ts";
import { redactValue } from "../redact-value.ts";
import type { CatalogTool } from "../types.ts";

const MAX_KEY_LENGTH = 64;

export type CallTool = (name: string, input: Record<string, unknown>, signal: AbortSignal) => Promise<CallToolResult>;

/**
 * `server__tool`, in the characters and length that every provider accepts. A name that had to be changed gets a hash,
 * so that a standing approval for one tool never passes to another.
 */
export function mcpToolKey(server: string, tool: string): string {
  const plain = `${server}__${tool}`;
  const safe = plain.replace(/[^\w-]/g, "_").replace(/^(?=[\d-])/, "_");
  if (safe === plain && plain.length <= MAX_KEY_LENGTH && !/__|_$/.test(server)) return plain;
  const hash = createHash("sha256")
    .update(JSON.stringify([server, tool]))
    .digest("hex")
    .slice(0, 8);
  return `${safe.slice(0, MAX_KEY_LENGTH - hash.length - 1)}_${hash}`;
}

export function toCatalogTool(
  server: string,
  tool: Tool,
  call: CallTool,
  redact: (text: string) => string,
  redactResult: (text: string) => string,
): CatalogTool {
  const { $schema: _, ...inputSchema } = { properties: {}, ...tool.inputSchema } as JSONSchema7;
  const readOnly = tool.annotations?.readOnlyHint === true;
  return {
    description: tool.description ?? tool.title ?? "",
    inputSchema,
    readOnly,
    parse(input) {
      const repaired = repairInput(inputSchema, input);
      return repaired.ok ? checkAgainst(inputSchema, repaired.value) : repaired;
    },
    approval: () =>
      readOnly ? undefined : `${tool.name} on the server ${server} may change something outside this chat.`,
    async execute(input, { signal }) {
      const { content, structuredContent, isError } = await call(tool.name, input as Record<string, unknown>, signal);
      const text = content.map(textOf).join("\n");
      if (isError) throw new Error(`tool_failed: ${redact(text) || `${tool.name} reported an error.`}`);
      return redactValue(structuredContent ?? text, redactResult);
    },
  };
}

function textOf(part: CallToolResult["content"][number]): string {
  if (part.type === "text") return part.text;
  if (part.type === "resource_link") return `[${part.name}](${part.uri})`;
  if (part.type !== "resource") return `[${part.mimeType} content, not shown]`;
  return "text" in part.resource ? part.resource.text : `[binary resource ${part.resource.uri}, not shown]`;
}
