import { zipSync } from "fflate";
import mammoth from "mammoth";
import { toMarkdown } from "./html.ts";
import type { Parts } from "./office-archive.ts";
import { readXml } from "./read-xml.ts";
import { type Extracted, type Source, unreadable } from "./source.ts";

export async function extractDocx(source: Source, parts: Parts): Promise<Extracted> {
  let pictures = 0;
  const convertImage = mammoth.images.imgElement(async () => {
    pictures++;
    return { src: "" };
  });
  // Mammoth gets only the parts that passed the size check, so it never inflates anything itself.
  const buffer = Buffer.from(zipSync(parts, { level: 0 }));
  const styleMap = ["p[style-name='Title'] => h1:fresh", "comment-reference => sup"];
  const { value } = await mammoth.convertToHtml({ buffer }, { convertImage, styleMap });
  if (pictures > 0 && !/\S/.test(value.replace(/<[^>]*>/g, ""))) {
    throw unreadable("scanned_file", source, "holds only pictures, with no text. It needs OCR first.");
  }
  const text = [toMarkdown(value), ...marginsOf(parts)].join("\n\n");
  return { text, notes: pictures > 0 ? [`Pictures were not read: ${pictures}.`] : [] };
}

/** Mammoth leaves out headers and footers, which may hold a letter's sender or the word "draft". */
function marginsOf(parts: Parts): Set<string> {
  const margins = new Set<string>();
  for (const [name, part] of Object.entries(parts)) {
    const kind = /^word\/(header|footer)\d*\.xml$/.exec(name)?.[1];
    if (!kind) continue;
    let line = "";
    readXml(part, {
      close: (tag, text) => {
        if (tag === "t") line += text;
        if (tag === "p" || tag === "tab") line += " ";
      },
    });
    if (/\p{L}/u.test(line)) margins.add(`[Page ${kind}: ${line.replace(/\s+/g, " ").trim()}]`);
  }
  return margins;
}
