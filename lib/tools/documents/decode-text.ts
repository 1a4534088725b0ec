import { decodeBuffer } from "encoding-sniffer";
import { unsupported } from "./format-of.ts";
import type { Extracted, Source } from "./source.ts";

/** UTF-8, unless a byte-order mark, the server or an HTML page's own tag names another encoding. */
export function decodeText(source: Source): Extracted {
  const { bytes, mediaType, charset } = source;
  const text = decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    transportLayerEncodingLabel: charset ?? (/html|xml/.test(mediaType) ? undefined : "utf-8"),
    defaultEncoding: "utf-8",
  }).replace(/\r\n?/g, "\n");
  if (text.slice(0, 8000).includes("\0")) throw unsupported(source, "is binary, or is text that needs saving as UTF-8");
  const notes = text.includes("\ufffd") ? ["Characters shown as \ufffd are lost: the file needs saving as UTF-8."] : [];
  return { text, notes };
}
