import { mediaTypeOf } from "../file-path.ts";
import { type Source, unreadable } from "./source.ts";

const OFFICE = [mediaTypeOf(".docx"), mediaTypeOf(".xlsx")];
const SUPPORTED = "PDF, DOCX, XLSX, HTML and text can be read.";

/** The first bytes decide, because names and Content-Type headers are often wrong. */
export function formatOf(source: Source): "pdf" | "office" | "html" | "text" {
  const { mediaType, keepHtml } = source;
  const bytes = Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const head = bytes.toString("latin1", 0, 1024);
  if (head === "") throw unreadable("empty_file", source, "is empty (0 bytes).");
  if (head.startsWith("%PDF-") || (mediaType === "application/pdf" && head.includes("%PDF-"))) return "pdf";
  if (head.startsWith("PK\x03\x04")) return "office";
  if (head.startsWith("\xd0\xcf\x11\xe0")) {
    throw bytes.includes("EncryptedPackage", 0, "utf16le")
      ? unreadable("encrypted_file", source, "is protected by a password. Save a copy without one.")
      : unreadable("unsupported_file", source, "is in an old Office format. Save it as DOCX or XLSX.");
  }
  if (mediaType === "application/pdf" || OFFICE.includes(mediaType)) {
    throw unreadable("damaged_file", source, "is damaged, or is not the kind of file that its name says.");
  }
  if (/^image\/(?!svg)/.test(mediaType)) throw unsupported(source, "is an image");
  return /html/.test(mediaType) && !keepHtml ? "html" : "text";
}

export function unsupported(source: Source, what: string): Error {
  return unreadable("unsupported_file", source, `${what}. ${SUPPORTED}`);
}
