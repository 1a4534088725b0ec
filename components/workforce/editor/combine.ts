import { merge } from "node-diff3";

const MARKER = /^(?:<{7} your edits|>{7} saved meanwhile)\r?$/m;

/** Both sets of changes to `base`. Where they touch the same lines, both versions stand between markers. */
export function combine(base: string, mine: string, theirs: string): string {
  const lines = (text: string): string[] => text.split(/\r?\n/);
  const { result } = merge(lines(mine), lines(base), lines(theirs), {
    label: { a: "your edits", b: "saved meanwhile" },
  });
  return result.join(theirs.includes("\r\n") ? "\r\n" : "\n");
}

/** The line of the first marker that `combine` left, if one is still there. */
export function markerLine(source: string): number | undefined {
  const at = source.search(MARKER);
  return at < 0 ? undefined : source.slice(0, at).split("\n").length;
}
