/** Not within a word, a host, a path or a query. A tool's result is often JSON, where a line ends in `\n`. */
const STARTS = /(?<=\\[nrt])|(?<![\p{L}\p{N}\p{M}.~%/@?#&=+-]|[\p{L}\p{N}]_)/uy;
/** A last slash and a sentence's punctuation, then what ends a URL in prose, Markdown, HTML, JSON or CSV. */
const ENDS = /\/?[.:;!?*_']{0,8}(?:$|[\s"<>`\\|,)\]#’”»…—。，、）」])/uy;

/** Whether the text has this URL whole. A part of a longer one is another address, perhaps on another host. */
export function holdsUrl(text: string, url: string): boolean {
  for (let at = text.indexOf(url); at >= 0 && at < text.length; at = text.indexOf(url, at + 1)) {
    STARTS.lastIndex = at;
    ENDS.lastIndex = at + url.length;
    if (STARTS.test(text) && ENDS.test(text)) return true;
  }
  return false;
}
