import { z } from "zod";
import { sessionRoute } from "@/lib/access/session-route.ts";
import { idempotencyKeyOf, readJson } from "@/lib/server/request.ts";

/** The runtime checks the input against the action's own schema. */
const anyInput = z.unknown();

export const POST = sessionRoute<{ name: string }>(async ({ request, params, app, caller }) => {
  const idempotencyKey = idempotencyKeyOf(request);
  return app.runtime.act({ ...caller, name: params.name, input: await readJson(request, anyInput), idempotencyKey });
});
