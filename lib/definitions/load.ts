import { resolve } from "node:path";
import { FileCache } from "./file-cache.ts";
import type { Known } from "./known.ts";
import { groupFolder, workerFolder } from "./locations.ts";
import type { Reading } from "./read-document.ts";
import { checkReferences } from "./references.ts";
import { type Scan, scanWorkspace } from "./scan.ts";
import type { Definitions, FileReport, SkillDefinition, WorkerDefinition } from "./types.ts";

type Skills = ReadonlyMap<string, SkillDefinition>;

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

/** The skills of one `skills/` folder by name. Of two that share a name, the shallower one counts. */
function skillsByName(readings: Reading<SkillDefinition>[], reports: FileReport[]): Skills {
  const skills = new Map<string, SkillDefinition>();
  for (const { definition, report } of readings) {
    if (definition && skills.has(definition.name)) {
      const message = `${skills.get(definition.name)?.folder} has the same name, and is used instead.`;
      reports.push({ ...report, warnings: [{ line: 1, message, fix: "Rename one folder." }, ...report.warnings] });
      continue;
    }
    if (definition) skills.set(definition.name, definition);
    reports.push(report);
  }
  return skills;
}

/** Joins files that were read apart: who holds which skill, who is in which team, and who names whom. */
export function linkDefinitions(scan: Scan): Definitions {
  const reports: FileReport[] = [];
  const byHolder = new Map([...scan.skills].map(([holder, readings]) => [holder, skillsByName(readings, reports)]));
  const merged = new Map<string, Skills>();

  function skillsOf({ id, team }: WorkerDefinition): Skills {
    const farthestFirst = new Set(["", groupFolder(undefined), groupFolder(team), workerFolder(id)]);
    const holders = [...farthestFirst].filter((holder) => byHolder.get(holder)?.size);
    const key = JSON.stringify(holders);
    const skills =
      merged.get(key) ?? new Map([...new Map(holders.flatMap((each) => [...(byHolder.get(each) ?? [])]))].sort(byKey));
    merged.set(key, skills);
    return skills;
  }

  const entries = scan.workers.flatMap(({ definition }): [string, WorkerDefinition][] => {
    if (!definition) return [];
    const teamInstructions = scan.teams.get(definition.team ?? "")?.definition?.instructions || undefined;
    return [[definition.id, { ...definition, teamInstructions }]];
  });
  const workers = new Map(entries.sort(byKey));
  for (const { report } of scan.teams.values()) reports.push(report);
  for (const reading of scan.workers) {
    reports.push(reading.definition ? checkReferences(reading, workers, skillsOf(reading.definition)) : reading.report);
  }
  return { workers, skillsOf, reports };
}

/** Reads a workspace once. A broken file is reported, with its path from `dir`, and never stops the others. */
export function loadDefinitions(dir: string, known: Known): Definitions {
  return linkDefinitions(scanWorkspace(resolve(dir), known, new FileCache()));
}
