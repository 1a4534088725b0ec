import { sessionRoute } from "@/lib/access/session-route.ts";

export const GET = sessionRoute(async ({ app, caller }) => ({ entries: await app.runtime.transcript(caller) }));
