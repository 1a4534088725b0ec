import { sessionRoute } from "@/lib/access/session-route.ts";

export const GET = sessionRoute<{ taskId: string }>(({ params, app, caller }) =>
  app.runtime.task(caller, params.taskId),
);
