import { guardedRoute } from "@/lib/access/guard.ts";
import { listQuery, newSessionSchema } from "@/lib/api/request-schema.ts";
import { idempotencyKeyOf, readJson, readQuery } from "@/lib/server/request.ts";

export const GET = guardedRoute(async ({ request, user, app }) => ({
  conversations: await app.store.conversations.list({ ...readQuery(request, listQuery), ownerId: user.id }),
}));

export const POST = guardedRoute(async ({ request, user, app }) => {
  const idempotencyKey = idempotencyKeyOf(request);
  const wanted = await readJson(request, newSessionSchema);
  return Response.json(await app.runtime.createSession({ ...wanted, ownerId: user.id, idempotencyKey }), {
    status: 201,
  });
});
