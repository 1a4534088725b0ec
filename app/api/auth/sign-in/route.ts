import { signInSchema } from "@/lib/access/account-schema.ts";
import { publicRoute } from "@/lib/access/guard.ts";
import { cookieResponse } from "@/lib/server/cookie-response.ts";
import { readJson } from "@/lib/server/request.ts";

export const POST = publicRoute(async ({ request, app }) =>
  cookieResponse(await app.access.signIn(await readJson(request, signInSchema))),
);
