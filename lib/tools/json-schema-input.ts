import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";
import { describeIssues } from "./input.ts";
import type { ParsedInput } from "./types.ts";

const validators = new WeakMap<JSONSchema7, z.ZodType>();

/** Checks a value against a schema written by someone else, and passes it on unchanged. */
export function checkAgainst(schema: JSONSchema7, value: unknown): ParsedInput {
  const validator = validators.get(schema) ?? validatorOf(schema);
  validators.set(schema, validator);
  const { error } = validator.safeParse(value);
  return error ? { ok: false, error: describeIssues(error.issues) } : { ok: true, value };
}

function validatorOf(schema: JSONSchema7): z.ZodType {
  try {
    return z.fromJSONSchema(schema as z.core.JSONSchema.JSONSchema);
  } catch {
    // A keyword that Zod lacks must not make the tool unusable: the tool has the last word on its input.
    return z.unknown();
  }
}
