import { guardedRoute } from "@/lib/access/guard.ts";
import { openApiDocument } from "@/lib/api/openapi.ts";
import manifest from "@/package.json";

export const GET = guardedRoute(({ app }) => openApiDocument(manifest.version, app.access.site.url.origin));
