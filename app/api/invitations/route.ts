import { inviteSchema } from "@/lib/access/account-schema.ts";
import { ownerRoute } from "@/lib/access/guard.ts";
import { readJson } from "@/lib/server/request.ts";

export const GET = ownerRoute(async ({ app }) => ({ invitations: await app.access.listInvitations() }));

export const POST = ownerRoute(async ({ request, app }) =>
  Response.json(await app.access.invite(await readJson(request, inviteSchema)), { status: 201 }),
);
