import { Refusal } from "./refusal.ts";
import { quote } from "./suggest.ts";

export function teamOf(workerId: string): string | undefined {
  return workerId.includes(".") ? workerId.slice(0, workerId.indexOf(".")) : undefined;
}

/** The folder of a team, or of the organisation, from the workspace. */
export function groupFolder(team: string | undefined): string {
  return team === undefined ? "workforce/org" : `workforce/teams/${team}`;
}

export function workerFolder(id: string): string {
  return `${groupFolder(teamOf(id))}/workers/${id.slice(id.indexOf(".") + 1)}`;
}

export function badWorkerName(name: string): Refusal {
  const fix = "Use letters, digits, hyphens and underscores in the names of teams and workers.";
  return new Refusal("invalid_name", `${quote(name)} cannot name a worker.`, fix);
}
