import { guardedRoute } from "@/lib/access/guard.ts";

export const GET = guardedRoute(async ({ user, app }) => ({
  conversations: await app.store.conversations.waiting(user.id),
}));
