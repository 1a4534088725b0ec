import { z } from "zod";
import { parseInput } from "@/lib/access/errors.ts";
import { sessionRoute } from "@/lib/access/session-route.ts";
import { afterQuery, resumeHeaders } from "@/lib/api/request-schema.ts";
import { readQuery } from "@/lib/server/request.ts";
import { framesOf, sseResponse } from "@/lib/server/sse.ts";

const resumeHeader = z.object(resumeHeaders);

export const GET = sessionRoute(({ request, app, caller }) => {
  const sent = parseInput(resumeHeader, { "Last-Event-ID": request.headers.get("last-event-id") || undefined });
  // A browser reconnects to the same URL, so its header is newer than the query.
  const after = sent["Last-Event-ID"] ?? readQuery(request, afterQuery).after;
  return sseResponse(request, (signal) => app.runtime.follow(caller, after, signal), framesOf);
});
