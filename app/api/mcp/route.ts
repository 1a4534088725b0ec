import { guardedRoute } from "@/lib/access/guard.ts";
import { answerMcp } from "@/lib/api/mcp.ts";
import manifest from "@/package.json";

export const POST = guardedRoute(({ request, app, user }) => answerMcp(request, app, user.id, manifest.version));

/** The protocol's way to say that there is no stream to open and no session to end. */
const notAllowed = guardedRoute(() =>
  Response.json(
    { ok: false, error: "method_not_allowed: This MCP endpoint is stateless. Send each message by POST." },
    { status: 405, headers: { allow: "POST" } },
  ),
);

export { notAllowed as DELETE, notAllowed as GET };
