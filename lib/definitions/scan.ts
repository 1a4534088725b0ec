import { dirname, join, relative, sep } from "node:path";
import { type Depend, type FileCache, stampOf } from "./file-cache.ts";
import { fileNamed, findSkills, listFolder } from "./find-files.ts";
import type { Known } from "./known.ts";
import { badWorkerName, groupFolder } from "./locations.ts";
import { emptyReport, type Reading } from "./read-document.ts";
import { readSkill } from "./read-skill.ts";
import { readTeam, type Team } from "./read-team.ts";
import { readWorker, type WorkerReading } from "./read-worker.ts";
import { problemOf } from "./refusal.ts";
import { readSkillFile } from "./skill-files.ts";
import { joinWithin, readTextFile } from "./text-file.ts";
import type { FileReport, SkillDefinition } from "./types.ts";

/** Every file of a workspace, each read by itself. */
export type Scan = {
  /** By the folder that holds their `skills/`, from the workspace; "" is the workspace itself. */
  skills: Map<string, Reading<SkillDefinition>[]>;
  teams: Map<string, Reading<Team>>;
  workers: (WorkerReading | { definition?: undefined; report: FileReport })[];
};

type Identity = Pick<FileReport, "path" | "kind" | "name">;

/** Reads a file with `read`, or reports why its text cannot be had. */
export function readFromDisk<Result>(
  file: string,
  identity: Identity,
  read: (source: string) => Result,
): Result | { definition?: undefined; report: FileReport } {
  try {
    return read(readTextFile(file));
  } catch (error) {
    return { report: { ...emptyReport(identity), errors: [problemOf(error)] } };
  }
}

export function scanWorkspace(dir: string, known: Known, cache: FileCache): Scan {
  const scan: Scan = { skills: new Map(), teams: new Map(), workers: [] };

  function cached<Result>(
    file: string,
    { kind, name }: Omit<Identity, "path">,
    read: (text: { source: string; path: string }, known: Known, depend: Depend) => Result,
  ): ReturnType<typeof readFromDisk<Result>> {
    return cache.get(file, (depend) => {
      const path = relative(dir, file).replaceAll(sep, "/");
      const watched = { ...known, tools: (key: string): boolean => depend(() => known.tools(key)) };
      depend(() => stampOf(file));
      return readFromDisk(file, { path, kind, name }, (source) => read({ source, path }, watched, depend));
    });
  }

  function scanSkills(holder: string): void {
    const readings = findSkills(join(dir, holder, "skills")).map(({ name, file }) =>
      cached(file, { kind: "skill", name }, (text, watched, depend) => {
        const folder = dirname(file);
        return readSkill({ ...text, name, folder }, watched, (path) => {
          const promptFile = joinWithin(folder, path);
          depend(() => stampOf(promptFile));
          return readSkillFile({ folder }, path);
        });
      }),
    );
    scan.skills.set(holder, readings);
  }

  function scanGroup(team?: string): void {
    const group = groupFolder(team);
    const teamFile = fileNamed(listFolder(join(dir, group)), "TEAM.md");
    if (team && teamFile) {
      const identity = { kind: "team", name: team } as const;
      scan.teams.set(
        team,
        cached(join(dir, group, teamFile), identity, (text) => readTeam({ ...text, name: team })),
      );
    }
    scanSkills(group);
    for (const name of listFolder(join(dir, group, "workers")).folders) {
      const folder = `${group}/workers/${name}`;
      const file = fileNamed(listFolder(join(dir, folder)), "WORKER.md");
      if (!file) continue;
      const id = team ? `${team}.${name}` : name;
      const reading = cached(join(dir, folder, file), { kind: "worker", name: id }, (text, watched) => {
        if (name.includes(".")) throw badWorkerName(name);
        return readWorker({ ...text, id }, watched);
      });
      scan.workers.push(reading);
      scanSkills(folder);
    }
  }

  scanSkills("");
  scanGroup();
  for (const team of listFolder(join(dir, "workforce/teams")).folders) scanGroup(team);
  return scan;
}
