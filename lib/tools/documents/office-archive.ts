import { unzipSync } from "fflate";
import { unsupported } from "./format-of.ts";
import { type Source, unreadable } from "./source.ts";

const MAX_UNPACKED_BYTES = 300 * 1024 * 1024;
/** A DOCX is parsed into a tree, which takes some thirty times the size of its XML. */
const MAX_DOCX_BYTES = 50 * 1024 * 1024;
const MAX_PARTS = 20_000;

export type Parts = Record<string, Uint8Array>;

/**
 * Unpacks the XML of a DOCX or XLSX. Sizes are summed before anything is inflated, and no part is given more room than
 * it declares, so a zip bomb costs no memory whether or not it lies.
 */
export function openOffice(source: Source): { kind: "docx" | "xlsx"; parts: Parts } {
  const names = new Set<string>();
  let size = 0;
  let count = 0;
  unzipSync(source.bytes, {
    filter: ({ name, originalSize }) => {
      if (/\.(xml|rels)$/i.test(name)) {
        names.add(name);
        size += originalSize;
      }
      if (size > MAX_UNPACKED_BYTES || ++count > MAX_PARTS) {
        throw unreadable("too_large", source, `unpacks to more than 300 MB or ${MAX_PARTS} parts.`);
      }
      return false;
    },
  });
  const kind = names.has("xl/workbook.xml") ? "xlsx" : [...names].some((name) => name.startsWith("word/")) && "docx";
  if (!kind) throw unsupported(source, "is an archive, but not a DOCX or XLSX");
  if (kind === "docx" && size > MAX_DOCX_BYTES) throw unreadable("too_large", source, "unpacks to more than 50 MB.");
  return { kind, parts: unzipSync(source.bytes, { filter: ({ name }) => names.has(name) }) };
}
