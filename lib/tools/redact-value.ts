/**
 * A JSON value with `redact` applied to each string and key. What holds no secret costs one call and is not copied, so
 * `redact` must also know each secret as JSON escapes it.
 */
export function redactValue(value: unknown, redact: (text: string) => string): unknown {
  if (typeof value === "string") return redact(value);
  if (typeof value !== "object") return value;
  const json = JSON.stringify(value);
  if (redact(json) === json) return value;
  return JSON.parse(json, (_, part: unknown) => {
    if (typeof part === "string") return redact(part);
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [redact(key), item]));
  });
}
