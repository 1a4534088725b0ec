const FENCED = /^ *(```|~~~)[\s\S]*?^ *\1/gm;
const DEEP_BLOCKS = /^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){100}/;
const INLINE_MARKS = /[*~[]|\b_/g;
const MOST_INLINE_MARKS = 1000;

/** Whether a line may nest so deeply that parsing it, which takes quadratic time, would stall the page. */
export function nestsTooDeeply(text: string): boolean {
  const lines = text.replace(FENCED, "").split("\n");
  return lines.some((line) => DEEP_BLOCKS.test(line) || (line.match(INLINE_MARKS)?.length ?? 0) > MOST_INLINE_MARKS);
}
