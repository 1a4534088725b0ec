import { ownerRoute } from "@/lib/access/guard.ts";

export const GET = ownerRoute(async ({ app }) => ({ members: await app.access.listMembers() }));
