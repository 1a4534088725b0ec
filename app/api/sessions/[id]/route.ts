import { sessionRoute } from "@/lib/access/session-route.ts";

export const GET = sessionRoute(({ app, caller }) => app.runtime.snapshot(caller));

export const DELETE = sessionRoute(async ({ app, caller }) => {
  await app.runtime.deleteConversation(caller);
  return { ok: true };
});
