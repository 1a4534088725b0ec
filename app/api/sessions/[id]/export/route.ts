import { sessionRoute } from "@/lib/access/session-route.ts";
import { exportQuery } from "@/lib/api/request-schema.ts";
import { parseEvent } from "@/lib/journal/events.ts";
import { exportJson, exportMarkdown } from "@/lib/journal/export.ts";
import { conversationIdOf } from "@/lib/journal/lookup.ts";
import { replay } from "@/lib/journal/reduce.ts";
import { downloadResponse } from "@/lib/server/download.ts";
import { readQuery } from "@/lib/server/request.ts";

export const GET = sessionRoute(async ({ request, app, caller }) => {
  const { format } = readQuery(request, exportQuery);
  // The journal knows no owners, so the runtime is asked first: it refuses a session that is not the caller's.
  await app.runtime.snapshot(caller);
  const id = conversationIdOf(caller.sessionId);
  const state = replay(id, (await app.store.journal.read(id)).map(parseEvent));
  const words = state.title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["conversation"];
  const name = [...words.join("-")].slice(0, 60).join("");
  const [path, mediaType, text] =
    format === "json"
      ? [`${name}.json`, "application/json", JSON.stringify(exportJson(state), null, 2)]
      : [`${name}.md`, "text/markdown; charset=utf-8", exportMarkdown(state)];
  return downloadResponse({ path, mediaType }, Buffer.from(text));
});
