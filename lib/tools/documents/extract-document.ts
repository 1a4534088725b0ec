import type { DocumentText } from "../types.ts";
import { decodeText } from "./decode-text.ts";
import { formatOf } from "./format-of.ts";
import { splitIntoPages } from "./pages.ts";
import { type Extracted, orDamaged, type Source, unreadable } from "./source.ts";

export async function extractDocument(source: Source): Promise<DocumentText> {
  const { text, ...rest } = await extractText(source);
  return { pages: splitIntoPages(text), ...rest };
}

export async function extractText(source: Source): Promise<Extracted> {
  const extracted = await extract(source);
  if (/\S/.test(extracted.text)) return extracted;
  throw unreadable("empty_file", source, source.url ? "holds no text. It may need JavaScript." : "holds no text.");
}

async function extract(source: Source): Promise<Extracted> {
  switch (formatOf(source)) {
    case "text":
      return decodeText(source);
    case "html": {
      const { extractHtml } = await import("./html.ts");
      return extractHtml(decodeText(source), source.url);
    }
    case "pdf": {
      const { extractPdf } = await import("./pdf.ts");
      return orDamaged(source, () => extractPdf(source));
    }
    case "office": {
      const { openOffice } = await import("./office-archive.ts");
      const { kind, parts } = await orDamaged(source, async () => openOffice(source));
      const read = kind === "docx" ? (await import("./docx.ts")).extractDocx : (await import("./xlsx.ts")).extractXlsx;
      return orDamaged(source, async () => read(source, parts));
    }
  }
}
