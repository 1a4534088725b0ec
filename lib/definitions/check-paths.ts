import { dirname, join, resolve, sep } from "node:path";
import { type Found, findDefinitions } from "./find-definitions.ts";
import type { Known } from "./known.ts";
import { loadDefinitions } from "./load.ts";
import { readSkill } from "./read-skill.ts";
import { readSubagent } from "./read-subagent.ts";
import { readTeam } from "./read-team.ts";
import { readWorker } from "./read-worker.ts";
import { readFromDisk } from "./scan.ts";
import { hasWorkspace } from "./starter.ts";
import type { FileReport } from "./types.ts";

/** The report on a file by itself, apart from any workspace. */
export function checkFile(found: Found, known: Known): FileReport {
  const { path, kind, name } = found;
  return readFromDisk(path, found, (source): { report: FileReport } => {
    if (kind === "skill") return readSkill({ name, source, path, folder: dirname(resolve(path)) }, known);
    if (kind === "worker") return readWorker({ id: name, source, path }, known);
    return kind === "team" ? readTeam({ name, source, path }) : readSubagent({ source, path }, known);
  }).report;
}

/**
 * A report for each definition file at the paths: a workspace, any other folder, or a file. A worker that lies in a
 * workspace is checked against its roster and skills. Each report's path starts with the path that was given.
 */
export function checkPaths(paths: readonly string[], known: Known): FileReport[] {
  const workspaces = new Map<string, Map<string, FileReport>>();

  function inWorkspace({ path }: Found): FileReport | undefined {
    const file = resolve(path);
    const at = file.lastIndexOf(`${sep}workforce${sep}`);
    if (at < 0) return undefined;
    const dir = file.slice(0, at + 1);
    const reports =
      workspaces.get(dir) ?? new Map(loadDefinitions(dir, known).reports.map((each) => [join(dir, each.path), each]));
    workspaces.set(dir, reports);
    const report = reports.get(file);
    return report && { ...report, path };
  }

  const reports = paths.flatMap((path) =>
    hasWorkspace(path)
      ? loadDefinitions(path, known).reports.map((report) => ({ ...report, path: join(path, report.path) }))
      : findDefinitions(path).map((found) => inWorkspace(found) ?? checkFile(found, known)),
  );
  return [...new Map(reports.map((report) => [resolve(report.path), report])).values()];
}
