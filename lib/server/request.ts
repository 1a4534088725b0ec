import { z } from "zod";
import { parseInput, requestError } from "../access/errors.ts";

const MB = 1024 * 1024;
export const MAX_JSON_BYTES: number = 2 * MB;
const MAX_JSON_DEPTH = 64;

export const wholeNumber = z
  .string()
  .regex(/^\d{1,15}$/, "must be a whole number")
  .transform(Number);

export function checkBodySize(limit: number, size: number): void {
  if (size > limit) throw requestError("too_large", `The body is larger than the limit of ${limit / MB} MB.`);
}

/** Refuses as soon as the body is known to be too large: by its declared length, or else by what has arrived. */
export async function readBytes(request: Request, limit: number): Promise<Uint8Array> {
  checkBodySize(limit, Number(request.headers.get("content-length")));
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => {
      throw requestError("bad_request", "The connection closed before the body was whole.");
    });
    if (!value) break;
    size += value.length;
    checkBodySize(limit, size);
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

/** An empty body means `{}`. */
export async function readJson<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  const bytes = await readBytes(request, MAX_JSON_BYTES);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
  } catch (error) {
    throw requestError("bad_request", `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
  if (isDeeperThan(MAX_JSON_DEPTH, value)) {
    throw requestError("bad_request", `The body is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`);
  }
  return parseInput(schema, value);
}

/** An empty parameter counts as absent. */
export function readQuery<Shape extends z.ZodRawShape>(request: Request, shape: Shape): z.output<z.ZodObject<Shape>> {
  const given = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  return parseInput(z.object(shape), Object.fromEntries(given));
}

export function idempotencyKeyOf(request: Request): string | undefined {
  const key = request.headers.get("idempotency-key") || undefined;
  if (key && key.length > 200) throw requestError("bad_request", "Idempotency-Key must be at most 200 characters.");
  return key;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
