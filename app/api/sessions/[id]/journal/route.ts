import { sessionRoute } from "@/lib/access/session-route.ts";
import { afterQuery } from "@/lib/api/request-schema.ts";
import { readQuery } from "@/lib/server/request.ts";

export const GET = sessionRoute(async ({ request, app, caller }) => ({
  events: await app.runtime.events(caller, readQuery(request, afterQuery).after),
}));
