import { z } from "zod";
import type { StoredFile } from "../journal/records.ts";
import type { Session } from "../journal/state.ts";
import type { PromptMessage } from "../models/types.ts";
import { readBytes } from "./files.ts";
import type { HistoryEntry } from "./history.ts";
import type { TurnHost } from "./turn-host.ts";

const MAX_IMAGES = 20;
/** Providers refuse more than 5 MB of base64. */
const MAX_IMAGE_BYTES = 3_750_000;
/** As base64 this leaves room for text in 20 MB, the smallest request that a provider allows. */
const MAX_TOTAL_BYTES = 12_000_000;
const TOO_MUCH = `only ${MAX_IMAGES} images of up to 3.75 MB each and 12 MB in all are sent`;
/** How each type starts, in hex. */
const SIGNATURES = Object.entries({
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
});
const imageNote = z.object({ path: z.string(), image: z.literal(true) });

/**
 * For each entry that brought images, a message with them, or with why the model cannot have them. It follows that
 * entry, so the prompt's prefix stays the same and the newest request still comes last.
 */
export async function imageMessages(
  host: TurnHost,
  session: Session,
  sees: boolean,
): Promise<Map<HistoryEntry, PromptMessage>> {
  const messages = new Map<HistoryEntry, PromptMessage>();
  if (host.state.files.size === 0) return messages;
  const room = sees ? { images: MAX_IMAGES, bytes: MAX_TOTAL_BYTES } : undefined;
  for (const entry of session.history.slice(session.compaction?.upTo ?? 0).reverse()) {
    const files = [...new Set(pathsIn(entry))]
      .flatMap((path) => host.state.files.get(path)?.slice(-1) ?? [])
      .filter((file) => file.mediaType.startsWith("image/"));
    if (files.length > 0) messages.set(entry, await imageMessage(host, files, room));
  }
  return messages;
}

/** What the prompt can still take. A model that takes no images has none. */
type Room = { images: number; bytes: number } | undefined;
type Image = { mediaType: string; bytes: Uint8Array };

async function imageMessage(host: TurnHost, files: StoredFile[], room: Room): Promise<PromptMessage> {
  const shown = new Map<string, Image>();
  const unseen = new Map<string, string[]>();
  for (const file of files) {
    const image = await takeImage(host, file, room);
    if (typeof image === "string") unseen.set(image, [...(unseen.get(image) ?? []), file.path]);
    else shown.set(file.path, image);
  }
  const lines = [...unseen].map(
    ([why, paths]) => `[You cannot see ${paths.join(", ")}: ${why}. Say so if it matters.]`,
  );
  if (shown.size > 0) lines.unshift(`[The images mentioned above, in order: ${[...shown.keys()].join(", ")}]`);
  return { role: "user", text: lines.join("\n"), images: [...shown.values()] };
}

/** The image under the type that its bytes have, or why it is not sent. One that a provider refuses fails every step. */
async function takeImage(host: TurnHost, file: StoredFile, room: Room): Promise<Image | string> {
  if (!room) return "this model takes no images";
  if (room.images === 0 || file.size > Math.min(MAX_IMAGE_BYTES, room.bytes)) return TOO_MUCH;
  const bytes = await readBytes(host.blobs, host.state.id, file);
  const head = Buffer.from(bytes.subarray(0, 12)).toString("hex");
  const mediaType = SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
  if (!mediaType) return "empty, damaged, or not a PNG, JPEG, GIF or WebP image";
  room.images--;
  room.bytes -= file.size;
  return { mediaType, bytes };
}

/** The path in the note that `readFile` gives for an image. */
export function imagePathOf(output: unknown): string[] {
  const note = imageNote.safeParse(output);
  return note.success ? [note.data.path] : [];
}

function pathsIn(entry: HistoryEntry): string[] {
  if (entry.type === "input") return entry.files ?? [];
  return entry.calls.flatMap(({ name, result }) =>
    name === "readFile" && result && /^\{.*"image":true.*\}$/.test(result.text.slice(0, 1000))
      ? imagePathOf(JSON.parse(result.text))
      : [],
  );
}
