import { ownerRoute } from "@/lib/access/guard.ts";

export const DELETE = ownerRoute<{ id: string }>(async ({ params, app }) => {
  await app.access.revokeInvitation(params.id);
  return { ok: true };
});
