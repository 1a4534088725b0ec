import { zipSync } from "fflate";
import mammoth from "mammoth";
import { toMarkdown } from "./html.ts";
import type { Parts } from "./office-archive.ts";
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
  return { text: toMarkdown(value), notes: pictures > 0 ? [`Pictures were not read: ${pictures}.`] : [] };
}
