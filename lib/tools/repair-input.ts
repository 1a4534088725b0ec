import type { JSONSchema7 } from "@ai-sdk/provider";
import type { ParsedInput } from "./types.ts";

const MAX_DEPTH = 64;
export const TOO_DEEP = `invalid_input: the input is nested more than ${MAX_DEPTH} levels deep`;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

type Definition = JSONSchema7 | boolean | undefined;
type Place = { root: JSONSchema7; path: string; depth: number };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isTooDeep(value: unknown, levelsLeft: number = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((child) => isTooDeep(child, levelsLeft - 1));
}

/**
 * Undoes a model's usual slips where the schema leaves no doubt about what was meant. It checks nothing: a value that
 * it cannot repair is passed on for the validator to name.
 */
export function repairInput(schema: JSONSchema7, value: unknown): ParsedInput {
  try {
    const given = schema.type === "object" && (value ?? "") === "" ? {} : value;
    const repaired = repair(schema, given, { root: schema, path: "", depth: 0 });
    return isTooDeep(repaired) ? { ok: false, error: TOO_DEEP } : { ok: true, value: repaired };
  } catch (error) {
    return { ok: false, error: (error as Error).message };
  }
}

function repair(definition: Definition, value: unknown, place: Place): unknown {
  if (place.depth > MAX_DEPTH) throw new Error(TOO_DEEP);
  const branches = branchesOf(definition, place.root);
  if (!branches) return value;
  const converted = branches.some((branch) => fits(branch, value)) ? value : convert(branches, value, place);
  if (typeof converted !== "object" || converted === null) return converted;
  const [schema, ...others] = branches.filter((branch) => fits(branch, converted) && hasTags(branch, converted));
  if (!schema || others.length > 0) return converted;
  const inside = (path: string): Place => ({ root: place.root, path, depth: place.depth + 1 });
  if (Array.isArray(converted)) {
    const { items } = schema;
    return converted.map((item, i) =>
      repair(Array.isArray(items) ? items[i] : items, item, inside(`${place.path}[${i}]`)),
    );
  }
  const { properties = {}, required = [] } = schema;
  return Object.fromEntries(
    Object.entries(converted).flatMap(([key, given]) => {
      const field = Object.hasOwn(properties, key) ? properties[key] : schema.additionalProperties;
      if (!required.includes(key) && meansAbsent(branchesOf(field, place.root), given)) return [];
      return [[key, repair(field, given, inside(place.path ? `${place.path}.${key}` : key))]];
    }),
  );
}

/** The alternatives that a schema allows, each of one type; nothing when any value would do. */
function branchesOf(definition: Definition, root: JSONSchema7, hops = 0): JSONSchema7[] | undefined {
  if (typeof definition !== "object" || hops > 8) return undefined;
  if (definition.$ref) {
    const keys = definition.$ref.split("/").slice(1);
    const target = keys.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
    return branchesOf(target as Definition, root, hops + 1);
  }
  if (Array.isArray(definition.type)) return definition.type.map((type) => ({ ...definition, type }));
  if (definition.type) return [definition];
  const options =
    definition.anyOf ?? definition.oneOf ?? (definition.allOf?.length === 1 ? definition.allOf : undefined);
  const branches = options?.map((option) => branchesOf(option, root, hops + 1));
  return branches?.every((branch) => branch !== undefined) ? branches.flat() : undefined;
}

function fits({ type }: JSONSchema7, value: unknown): boolean {
  if (value === null) return type === "null";
  if (Array.isArray(value)) return type === "array";
  return typeof value === (type === "integer" ? "number" : type);
}

/** Whether the value carries the constants by which a tagged union tells this branch from the others. */
function hasTags(branch: JSONSchema7, value: object): boolean {
  return Object.entries(branch.properties ?? {}).every(
    ([key, field]) =>
      typeof field !== "object" ||
      field.const === undefined ||
      (Reflect.get(value, key) ?? field.const) === field.const,
  );
}

function meansAbsent(branches: JSONSchema7[] | undefined, value: unknown): boolean {
  return (value === null || value === "" || value === "null") && !!branches?.every((branch) => !fits(branch, value));
}

function convert(branches: JSONSchema7[], value: unknown, place: Place): unknown {
  const wants = (type: string): boolean => branches.some((branch) => branch.type === type);
  if (value === null || value === undefined) return value;
  if (typeof value === "number" && wants("string")) return String(value);
  if (typeof value !== "string") return wants("array") ? [value] : value;
  const text = value.trim();
  if ((wants("number") || wants("integer")) && NUMBER.test(text)) return Number(text);
  if (wants("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (wants("null") && text === "null") return null;
  if (wants("array") && text === "") return [];
  if ((wants("array") && text.startsWith("[")) || (wants("object") && text.startsWith("{")))
    return parseJson(text, place);
  return wants("array") ? [value] : value;
}

function parseJson(text: string, { path }: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const kind = text.startsWith("[") ? "list" : "object";
    const reason = (error as Error).message;
    throw new Error(`invalid_input: ${path || "the input"}: broken JSON (${reason}). Send a JSON ${kind}, not text.`);
  }
}
