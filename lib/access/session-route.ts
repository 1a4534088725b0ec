import type { Caller } from "../runtime/types.ts";
import type { App } from "../server/app.ts";
import { guardedRoute } from "./guard.ts";

type SessionCall<Params> = { request: Request; params: Params; app: App; caller: Caller };

/** A guarded route under /api/sessions/:id. The runtime answers `not_found` unless the session is the caller's. */
export function sessionRoute<Params = object>(
  handler: (call: SessionCall<Params>) => Promise<object>,
): ReturnType<typeof guardedRoute<Params & { id: string }>> {
  return guardedRoute((call) => handler({ ...call, caller: { ownerId: call.user.id, sessionId: call.params.id } }));
}
