import { z } from "zod";
import { guardedRoute } from "@/lib/access/guard.ts";
import { idempotencyKeyOf, readJson, readQuery, wholeNumber } from "@/lib/server/request.ts";

const listQuery = {
  search: z.string().max(200).optional(),
  before: wholeNumber.optional(),
  beforeId: z.string().max(200).optional(),
  limit: wholeNumber.pipe(z.number().min(1).max(200)).default(50),
};
const newSession = z.object({
  worker: z.string().max(200).optional(),
  state: z.record(z.string(), z.unknown()).optional(),
});

export const GET = guardedRoute(async ({ request, user, app }) => ({
  conversations: await app.store.conversations.list({ ...readQuery(request, listQuery), ownerId: user.id }),
}));

export const POST = guardedRoute(async ({ request, user, app }) => {
  const idempotencyKey = idempotencyKeyOf(request);
  const wanted = await readJson(request, newSession);
  return Response.json(await app.runtime.createSession({ ...wanted, ownerId: user.id, idempotencyKey }), {
    status: 201,
  });
});
