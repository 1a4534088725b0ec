/** Splits typed names at separators outside brackets, so `Bash(git log:*)` is one name. */
export function splitNames(text: string, separator: RegExp): string[] {
  const names: string[] = [];
  const list = text.trim().replace(/^\[|\],?$/g, (bracket) => (text.trimStart().startsWith("[") ? "" : bracket));
  let depth = 0;
  let start = 0;
  for (let index = 0; index <= list.length; index++) {
    const character = list.charAt(index);
    if (character && "([{".includes(character)) depth++;
    else if (character && ")]}".includes(character)) depth = Math.max(0, depth - 1);
    else if (!character || (depth === 0 && separator.test(character))) {
      names.push(list.slice(start, index).trim());
      start = index + 1;
    }
  }
  return names.map((name) => name.replace(/^["'`“‘](.*)["'`”’]$/s, "$1")).filter((name) => name && name !== "-");
}

export const BETWEEN_NAMES = /[\s,;，、]/;
export const BETWEEN_PHRASES = /[\n,;，、]/;
