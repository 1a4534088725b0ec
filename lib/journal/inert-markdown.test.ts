import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { inertMarkdown } from "./inert-markdown.ts";

function loadsSomething(markdown: string) {
  let tree = "";
  const keepTree = () => (root) => {
    tree = JSON.stringify(root);
  };
  renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm, keepTree] }, markdown));
  return /"type":"(html|image)/.test(tree);
}

test("code, links and comparisons are left as they were written", () => {
  const text =
    "`<b>` and ``![a](`b`)``, [a](https://a.example/b_(c)), [`b`](https://b.example) and <https://a.example>: 1 < 2!\n```html\n<img src=x>\n```";
  expect(inertMarkdown(text)).toBe(text);
});

test("no mix of code, links, tables and escapes leaves an image or HTML that a previewer would load", () => {
  const pieces = [
    "<img src=x>",
    "![a](x)",
    "![a]",
    "[a]: x\n",
    "`",
    "``",
    "```",
    "~~~",
    "\\",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "> ",
    "- ",
    "|",
    "\n-|-\n",
    "[a](",
    "[a][",
    "]",
    ")",
    ' "',
    '"',
    "!",
    "<",
    "www.a.example/",
    "http://a.example",
  ];
  expect(loadsSomething("![a](x)") && loadsSomething("<img src=x>")).toBe(true);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }), (parts) => {
      return !loadsSomething(inertMarkdown(parts.join("")));
    }),
    { seed: 1, numRuns: 500 },
  );
});
