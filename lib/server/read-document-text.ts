import { requestError } from "../access/errors.ts";
import type { StoredFile } from "../journal/records.ts";

export async function readDocumentText({ path, blobId }: StoredFile, bytes: Uint8Array): Promise<string> {
  const { readDocument } = await import("../tools/documents/read-document.ts");
  const { pages } = await readDocument(bytes, path, { blobId }).catch((error: Error) => {
    throw requestError("unreadable", error.message.replace(/^[a-z_]+: /, ""));
  });
  return pages.join("");
}
