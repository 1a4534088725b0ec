import { newTokenSchema } from "@/lib/access/account-schema.ts";
import { guardedRoute } from "@/lib/access/guard.ts";
import { readJson } from "@/lib/server/request.ts";

export const GET = guardedRoute(async ({ user, app }) => ({ tokens: await app.access.listTokens(user.id) }));

export const POST = guardedRoute(async ({ request, user, app }) => {
  const { name } = await readJson(request, newTokenSchema);
  return Response.json(await app.access.createToken(user.id, name), { status: 201 });
});
