import { guardedRoute } from "@/lib/access/guard.ts";
import type { Roster } from "@/lib/server/types.ts";

export const GET = guardedRoute(async ({ user, app }): Promise<Roster> => {
  const roster = await app.runtime.roster(user.id);
  const definitions = app.workspace.definitions.current();
  return {
    workers: roster.map((worker) => {
      const { id, team, description, flow, takes, delegates } = worker;
      const held = [...definitions.skillsOf(worker).values()];
      const skills = held.map(({ name, description, argumentHint }) => ({ name, description, argumentHint }));
      return { id, team, description, flow, takes, delegates, skills };
    }),
    defaultWorker: (roster.find(({ id }) => id === "coordinator") ?? roster[0])?.id,
    demo: app.workspace.models.isDemo(),
    problems: user.role === "owner" ? definitions.reports.filter(({ errors }) => errors.length > 0) : [],
  };
});
