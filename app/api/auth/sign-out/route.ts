import { guardedRoute } from "@/lib/access/guard.ts";
import { cookieResponse } from "@/lib/server/cookie-response.ts";

export const POST = guardedRoute(async ({ request, app }) => cookieResponse(await app.access.signOut(request.headers)));
