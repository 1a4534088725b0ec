import type { JSONSchema7 } from "@ai-sdk/provider";

const LONGEST_STATED = 500;
const offered = new WeakMap<JSONSchema7, JSONSchema7>();

/**
 * A tool's schema without its patterns and long limits, which are still checked. llama.cpp and the servers built on it
 * compile every schema to a grammar, and refuse the whole request over either.
 */
export function offeredSchema(schema: JSONSchema7): JSONSchema7 {
  const result: JSONSchema7 = offered.get(schema) ?? JSON.parse(JSON.stringify(schema, keep));
  offered.set(schema, result);
  return result;
}

/** A field that merely has such a name holds a schema, and stays. */
function keep(key: string, value: unknown): unknown {
  if (key === "pattern" && typeof value === "string") return undefined;
  const isLimit = (key === "maxLength" || key === "maxItems") && typeof value === "number";
  return isLimit && value > LONGEST_STATED ? undefined : value;
}
