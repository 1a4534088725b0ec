import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import TurndownService from "turndown";
import type { Extracted } from "./source.ts";

/** An article shorter than this share of its page is more likely one box of a listing than the page's content. */
const MIN_ARTICLE_SHARE = 0.5;

const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" })
  .remove(["script", "style", "noscript", "template", "title"])
  .addRule("picture", {
    filter: "img",
    replacement: (_, node) => (node.getAttribute("alt") ? `[picture: ${node.getAttribute("alt")}]` : ""),
  })
  .addRule("struck", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` })
  .addRule("cell", {
    filter: ["th", "td"],
    replacement: (content, node) =>
      ` ${content
        .trim()
        .replace(/\s*\n\s*/g, " ")
        .replaceAll("|", "\\|")} ${"|".repeat(spanOf(node))}`,
  })
  .addRule("row", {
    filter: "tr",
    replacement: (content, node) => {
      const isFirst = !node.previousElementSibling && node.closest("table")?.querySelector("tr") === node;
      const columns = isFirst ? Array.from(node.children).reduce((sum, cell) => sum + spanOf(cell), 0) : 0;
      return `\n|${content}${isFirst ? `\n|${" --- |".repeat(columns)}` : ""}\n`;
    },
  })
  .addRule("rows", { filter: ["thead", "tbody", "tfoot"], replacement: (content) => content });

// A model reads this text and quotes from it, so backslashes before every `_` and `*` would only corrupt names.
turndown.escape = (text) => text;

function spanOf(cell: Element): number {
  return Math.min(100, Math.max(1, Number(cell.getAttribute("colspan")) || 1));
}

export function toMarkdown(html: string): string {
  return turndown.turndown(html);
}

/** A file is read whole. A web page, given its `url`, is read without its menus and with absolute links. */
export function extractHtml({ text: html, notes }: Extracted, url?: string): Extracted {
  const { document } = parseHTML(/<html[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  const title = document.querySelector("title")?.textContent?.trim() || undefined;
  if (!url) return { text: toMarkdown(html), notes, title };
  const base = URL.parse(document.querySelector("base[href]")?.getAttribute("href") ?? "", url)?.href ?? url;
  for (const link of document.querySelectorAll("a[href]")) {
    const target = URL.parse(link.getAttribute("href") ?? "", base);
    if (target && /^(https?|mailto):$/.test(target.protocol)) link.setAttribute("href", target.href);
    else link.removeAttribute("href");
  }
  for (const noise of document.querySelectorAll("script, style, noscript, template, svg, nav")) noise.remove();
  const whole = document.toString();
  const wholeLength = lengthOf(document.documentElement.textContent);
  const article = new Readability(document).parse();
  const isWhole = !article?.content || lengthOf(article.textContent) < wholeLength * MIN_ARTICLE_SHARE;
  return { text: toMarkdown(isWhole ? whole : (article.content ?? "")), notes, title };
}

function lengthOf(text: string | null | undefined): number {
  return text?.replace(/\s+/g, "").length ?? 0;
}
