import { z } from "zod";
import type { Session } from "../journal/state.ts";
import type { PromptMessage } from "../models/types.ts";
import { readBytes } from "./files.ts";
import type { HistoryEntry } from "./history.ts";
import type { TurnHost } from "./turn-host.ts";

const MAX_IMAGES = 20;
/** Providers refuse more than 5 MB of base64. */
const MAX_IMAGE_BYTES = 3_750_000;
const imageNote = z.object({ path: z.string(), image: z.literal(true) });

/** The images that this session was given or has read, as a last message, or why the model cannot have them. */
export async function imageMessage(host: TurnHost, session: Session, sees: boolean): Promise<PromptMessage[]> {
  if (host.state.files.size === 0) return [];
  const paths = new Set(session.history.slice(session.compaction?.upTo ?? 0).flatMap(pathsIn));
  const files = [...paths]
    .flatMap((path) => host.state.files.get(path)?.slice(-1) ?? [])
    .filter((file) => file.mediaType.startsWith("image/"));
  if (files.length === 0) return [];
  const shown = sees ? files.filter((file) => file.size <= MAX_IMAGE_BYTES).slice(-MAX_IMAGES) : [];
  const unseen = files.filter((file) => !shown.includes(file));
  const why = sees ? `only the last ${MAX_IMAGES} of up to 3.75 MB are sent` : "this model takes no images";
  const lines = [
    shown.length > 0 && `[The images mentioned above, in order: ${shown.map((file) => file.path).join(", ")}]`,
    unseen.length > 0 &&
      `[You cannot see ${unseen.map((file) => file.path).join(", ")}: ${why}. Say so if it matters.]`,
  ];
  const images = await Promise.all(
    shown.map(async (file) => ({ mediaType: file.mediaType, bytes: await readBytes(host.blobs, host.state.id, file) })),
  );
  return [{ role: "user", text: lines.filter(Boolean).join("\n"), images }];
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
