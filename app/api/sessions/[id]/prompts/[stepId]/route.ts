import { sessionRoute } from "@/lib/access/session-route.ts";

export const GET = sessionRoute<{ stepId: string }>(({ params, app, caller }) =>
  app.runtime.prompt(caller, params.stepId),
);
