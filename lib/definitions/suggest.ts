import { distance } from "fastest-levenshtein";

/** The candidate that `typed` is most likely a slip for, if any is near enough. */
export function suggest(typed: string, candidates: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  let least = wanted.length < 4 ? 2 : 3;
  let best: string | undefined;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= least) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits < least) [least, best] = [edits, candidate];
  }
  return best;
}

/** Quotes a piece of the user's file for a message, cut short if it is long. */
export function quote(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;
}
