import { sessionRoute } from "@/lib/access/session-route.ts";
import { readQuery, wholeNumber } from "@/lib/server/request.ts";

export const GET = sessionRoute(async ({ request, app, caller }) => ({
  events: await app.runtime.events(caller, readQuery(request, { after: wholeNumber.default(0) }).after),
}));
