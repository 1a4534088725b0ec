export const EXCERPT_MARK = "[excerpt:";

/** The characters that other tasks' outputs may take up in one prompt, notice or report: about 12,000 tokens. */
export const OUTPUT_BUDGET = 48_000;

/** The text if it fits, or else its start and end around a mark that says how to read the rest. */
export function excerpt(text: string, limit: number, ref?: string): string {
  if (text.length <= limit) return text;
  const rest = ref === undefined ? "" : `; readOutput with taskId ${ref} has all of it`;
  const mark = `${EXCERPT_MARK} ${text.length - limit} characters left out${rest}]`;
  if (text.length <= limit + mark.length) return text;
  const tail = Math.floor(limit / 4);
  // Cutting can split a surrogate pair, which some providers refuse.
  const start = text.slice(0, limit - tail).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(text.length - tail).replace(/^[\udc00-\udfff]/, "");
  return limit === 0 ? mark : `${start}\n${mark}\n${end}`;
}

/** The largest limit at which texts of these sizes together fit the budget. Short ones stay whole. */
export function fairLimit(sizes: readonly number[], budget: number): number {
  let left = Math.max(0, budget);
  let count = sizes.length;
  for (const size of sizes.toSorted((a, b) => a - b)) {
    if (size * count > left) return Math.floor(left / count);
    left -= size;
    count--;
  }
  return Number.POSITIVE_INFINITY;
}
