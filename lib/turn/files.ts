import { randomUUID } from "node:crypto";
import type { StoredFile } from "../journal/records.ts";
import type { TaskRef } from "../journal/state.ts";
import { mediaTypeOf } from "../tools/file-path.ts";
import type { ConversationFiles } from "../tools/types.ts";
import type { TurnHost } from "./turn-host.ts";

export function conversationFiles(host: TurnHost, task: TaskRef | undefined, signal: AbortSignal): ConversationFiles {
  return {
    list: () => [...host.state.files.values()].flatMap((versions) => versions.slice(-1)),
    read: (file) => readBytes(host.blobs, host.state.id, file),
    async write(path, bytes): Promise<StoredFile> {
      const blobId = randomUUID();
      await host.blobs.put(host.state.id, blobId, bytes);
      signal.throwIfAborted();
      return recordFile(host, { path, blobId, size: bytes.length, source: "deliverable", task });
    },
  };
}

/** Makes bytes that are already stored the next version of a path. */
export function recordFile(host: TurnHost, fields: Omit<StoredFile, "version" | "mediaType">): StoredFile {
  const version = (host.state.files.get(fields.path)?.length ?? 0) + 1;
  const file = { ...fields, version, mediaType: mediaTypeOf(fields.path) };
  host.emit({ type: "file-stored", sessionId: host.state.id, file });
  return file;
}

export async function readBytes(
  blobs: TurnHost["blobs"],
  conversationId: string,
  file: Pick<StoredFile, "path" | "blobId">,
): Promise<Uint8Array> {
  const bytes = await blobs.get(conversationId, file.blobId);
  if (!bytes) throw new Error(`file_missing: the contents of ${file.path} are no longer stored.`);
  return bytes;
}
