import type { Cookies } from "../access/types.ts";

export function cookieResponse(cookies: Cookies): Response {
  return Response.json({ ok: true }, { headers: cookies.map((cookie): [string, string] => ["set-cookie", cookie]) });
}
