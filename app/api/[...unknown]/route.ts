import { requestError } from "@/lib/access/errors.ts";
import { guardedRoute } from "@/lib/access/guard.ts";

/** A script that mistypes a path gets JSON like any other error, not the browser's page. */
const unknown = guardedRoute(({ request }) => {
  throw requestError("not_found", `The API has no ${request.method} ${new URL(request.url).pathname.slice(0, 200)}.`);
});

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
