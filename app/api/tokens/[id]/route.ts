import { guardedRoute } from "@/lib/access/guard.ts";

export const DELETE = guardedRoute<{ id: string }>(async ({ params, user, app }) => {
  await app.access.revokeToken(user.id, params.id);
  return { ok: true };
});
