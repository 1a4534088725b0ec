import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";
import { isRecord, isTooDeep, repairInput, TOO_DEEP } from "./repair-input.ts";

export { repairInput };

const MAX_ISSUES = 5;
/** What models write for `deps` and `assignee`. */
const ROUTING_KEY = /^(dep$|depend|after|assign|agent|worker)/i;
const jsonSchemas = new WeakMap<z.ZodType, JSONSchema7>();

/** The schema as a model sees it. It is sent with every step, so it holds nothing that says nothing. */
export function jsonSchemaOf(schema: z.ZodType): JSONSchema7 {
  const cached = jsonSchemas.get(schema);
  if (cached) return cached;
  const { $schema: _, ...compact } = z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    unrepresentable: "any",
    override: ({ jsonSchema }) => {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (JSON.stringify(jsonSchema.propertyNames) === '{"type":"string"}') delete jsonSchema.propertyNames;
    },
  });
  jsonSchemas.set(schema, compact as JSONSchema7);
  return compact as JSONSchema7;
}

/** Checks a model's input, repairing it only when it fails as sent. An error names the field. */
export function parseInput<T>(
  schema: z.ZodType<T>,
  value: unknown,
): { ok: true; value: T } | { ok: false; error: string } {
  if (isTooDeep(value)) return { ok: false, error: TOO_DEEP };
  const jsonSchema = jsonSchemaOf(schema);
  let input = value;
  let result = schema.safeParse(input);
  if (!result.success) {
    const repaired = repairInput(jsonSchema, value);
    if (!repaired.ok) return repaired;
    input = repaired.value;
    result = schema.safeParse(input);
    if (!result.success) return { ok: false, error: describeIssues(result.error.issues) };
  }
  const error = strayList(jsonSchema, input);
  return error ? { ok: false, error } : { ok: true, value: result.data };
}

export function describeIssues(issues: readonly { path: PropertyKey[]; message: string }[]): string {
  const shown = issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => `${z.core.toDotPath(path) || "the input"}: ${message.replace("Invalid input: ", "")}`);
  if (issues.length > MAX_ISSUES) shown.push(`and ${issues.length - MAX_ISSUES} more`);
  return `invalid_input: ${shown.join("; ")}`;
}

/** Zod strips unknown keys, which would turn `dependsOn: ["t_1"]` into a task with no dependency. */
export function strayList({ properties, additionalProperties }: JSONSchema7, input: unknown): string | undefined {
  if (!properties || additionalProperties || !isRecord(input)) return undefined;
  const stray = Object.keys(input).find(
    (key) =>
      !Object.hasOwn(properties, key) &&
      (isFilledList(input[key]) || (properties.deps && input[key] && ROUTING_KEY.test(key))),
  );
  return stray && `invalid_input: ${stray}: no such field. The fields are: ${Object.keys(properties).join(", ")}.`;
}

function isFilledList(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : typeof value === "string" && /^\s*\[\s*"/.test(value);
}
