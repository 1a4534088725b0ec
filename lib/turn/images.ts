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
  let left = sees ? MAX_IMAGES : 0;
  for (const entry of session.history.slice(session.compaction?.upTo ?? 0).reverse()) {
    const files = [...new Set(pathsIn(entry))]
      .flatMap((path) => host.state.files.get(path)?.slice(-1) ?? [])
      .filter((file) => file.mediaType.startsWith("image/"));
    if (files.length === 0) continue;
    const shown = files.filter((file) => file.size <= MAX_IMAGE_BYTES).slice(0, left);
    left -= shown.length;
    messages.set(entry, await imageMessage(host, files, shown, sees));
  }
  return messages;
}

async function imageMessage(
  host: TurnHost,
  files: StoredFile[],
  shown: StoredFile[],
  sees: boolean,
): Promise<PromptMessage> {
  const unseen = files.filter((file) => !shown.includes(file));
  const why = sees ? `only ${MAX_IMAGES} images of up to 3.75 MB are sent` : "this model takes no images";
  const lines = [
    shown.length > 0 && `[The images mentioned above, in order: ${shown.map((file) => file.path).join(", ")}]`,
    unseen.length > 0 &&
      `[You cannot see ${unseen.map((file) => file.path).join(", ")}: ${why}. Say so if it matters.]`,
  ];
  const images = await Promise.all(
    shown.map(async (file) => ({ mediaType: file.mediaType, bytes: await readBytes(host.blobs, host.state.id, file) })),
  );
  return { role: "user", text: lines.filter(Boolean).join("\n"), images };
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
