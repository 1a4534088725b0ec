const OPENING_FENCE = /^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})/;
const CLOSING_FENCE = /^ {0,3}(`+|~+)[ \t]*$/;
const INLINE = new RegExp(
  [
    /\\[\\`]/,
    /<https?:\/\/[^\s<>`[]*>/,
    // A code span. A table would split one at a pipe.
    /(`+)(?!`)(?:[^`|]|(?!\1(?!`))`+(?!`)){1,2000}?\1(?!`)/,
    // What could take the first backtick of a span for itself: a stray one, a bare URL, or a link's target or label.
    /(`+|(?:https?:\/\/|www\.)(?:[^\s`]{0,500}`|[^\s`]{501})\S*)/,
    /(\](?:\((?!(?:[^\s`()<\\]|\([^\s`()\\]*\))*(?: "[^"`\\]*")?\))|\[(?![^`[\]\\]*\])))/,
    /<(?=[a-z/!?])|!(?=\[)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/**
 * Markdown that loads nothing when it is previewed: outside code, HTML becomes text and an image becomes a link. Code
 * counts only where every previewer agrees that it is code, so a fenced block is moved to the margin and always closed.
 */
export function inertMarkdown(markdown: string): string {
  let open: { indent: RegExp; fence: string } | undefined;
  const lines = markdown.split(/\r\n?|\n/).map((line) => {
    if (open) {
      const code = line.replace(open.indent, "");
      if (CLOSING_FENCE.exec(code)?.[1]?.startsWith(open.fence)) open = undefined;
      return code;
    }
    const [, indent = "", fence] = OPENING_FENCE.exec(line) ?? [];
    if (!fence) return inertLine(line);
    open = { indent: new RegExp(`^[ \\t]{0,${indent.length}}`), fence };
    return line.slice(indent.length);
  });
  return [...lines, ...(open ? [open.fence] : [])].join("\n");
}

function inertLine(line: string): string {
  return line.replace(INLINE, (match: string, _ticks?: string, loose?: string, link?: string) => {
    if (link) return `]${entityOf(match.slice(1))}`;
    if (loose) return loose.replace(/[`<\\]|!(?=\[)|(?<=\])[([]/g, entityOf);
    return match.length === 1 ? entityOf(match) : match;
  });
}

/** Unlike a backslash, an entity holds whatever comes before it. */
function entityOf(character: string): string {
  return character === "<" ? "&lt;" : `&#${character.charCodeAt(0)};`;
}
