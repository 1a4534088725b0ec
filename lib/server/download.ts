import type { StoredFile } from "../journal/records.ts";

/** A browser runs nothing in these. Anything else is saved, never shown on our origin. */
const INLINE_TYPES = new Set(["image/png", "image/jpeg", "image/gif", "image/webp"]);

export function downloadResponse(file: Pick<StoredFile, "path" | "mediaType">, bytes: Uint8Array): Response {
  const name = file.path.slice(file.path.lastIndexOf("/") + 1);
  const plain = name.replace(/[^\w .()-]/g, "_");
  const exact = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const disposition = INLINE_TYPES.has(file.mediaType) ? "inline" : "attachment";
  return new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: {
      "content-type": file.mediaType,
      "content-length": String(bytes.length),
      "content-disposition": `${disposition}; filename="${plain}"; filename*=UTF-8''${exact}`,
    },
  });
}
