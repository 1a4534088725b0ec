import type { Services } from "./shelves.ts";
import { teamFiles } from "./team-files.ts";
import { teamSettings } from "./team-settings.ts";
import type { Team } from "./types.ts";

export function createTeam(services: Services): Team {
  return { ...teamFiles(services), ...teamSettings(services.workspace) };
}
