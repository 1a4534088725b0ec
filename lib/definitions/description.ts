import type { Document } from "./read-document.ts";

const MAX_DERIVED_LENGTH = 500;
const MAX_ROSTER_LENGTH = 120;

function cut(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > length ? `${line.slice(0, length - 1).replace(/ \S*$|[\ud800-\udbff]$/, "")}…` : line;
}

/** The first paragraph of prose, or the first heading of a text that has nothing else. */
function firstParagraph(markdown: string): string {
  const prose = markdown.replace(/^(?:#{1,6}(?: .*)?|<!--.*|[-=*_]{3,} *|```.*)$/gm, "").trim();
  const [paragraph = ""] = (prose || markdown.replace(/^#+ /gm, "")).split(/\n[ \t]*\n/, 1);
  return cut(paragraph.replace(/^> ?/gm, ""), MAX_DERIVED_LENGTH);
}

/** One short line about an agent, from the first sentence of its prompt. */
export function rosterLine(prompt: string): string {
  const [sentence = ""] = firstParagraph(prompt).split(/(?<=[.!?]) |(?<=。)/, 1);
  return cut(sentence, MAX_ROSTER_LENGTH);
}

/** The file's description. Where it has none, the first paragraph stands in, if `mayDerive`. */
export function descriptionOf({ fields, body }: Document, mayDerive = true): string {
  const written = fields.text("description");
  if (written) return written;
  const derived = mayDerive ? firstParagraph(body) : "";
  const fix = "Add description: to the frontmatter, with one line on what it does and when to use it.";
  if (derived) fields.warn("description", "The description is taken from the first paragraph.", fix);
  else fields.error("description", "There is no description.", fix);
  return derived;
}
