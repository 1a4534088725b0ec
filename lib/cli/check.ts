import { dirname, join, relative, resolve } from "node:path";
import { checkPaths } from "../definitions/check-paths.ts";
import { hasWorkspace } from "../definitions/starter.ts";
import type { FileReport } from "../definitions/types.ts";
import { knownIn } from "./known.ts";
import { counted } from "./printable.ts";
import { problemLines } from "./problem-lines.ts";

type Report = Omit<FileReport, "kind"> & { kind: FileReport["kind"] | "config" };

export async function check(given: string[], { json }: { json?: boolean }): Promise<void> {
  const paths = given.length > 0 ? given : ["."];
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const dir = workspaceAround(resolve(path)) ?? resolve();
    groups.set(dir, groups.get(dir) ?? []);
    groups.get(dir)?.push(path);
  }
  const reports: Report[] = [];
  for (const [dir, inside] of groups) {
    const { known, configError } = await knownIn(dir);
    if (configError) reports.push(configReport(dir, configError));
    for (const report of checkPaths(inside, known)) reports.push(report);
  }

  if (json) console.log(JSON.stringify(reports, null, 2));
  if (reports.length === 0) {
    throw new Error(`There is no skill, worker or subagent file in ${paths.join(", ")}. \`muster init\` writes some.`);
  }
  const errors = reports.flatMap((report) => report.errors).length;
  const warnings = reports.flatMap((report) => report.warnings).length;
  const summary = `Checked ${counted(reports.length, "file")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}.`;
  if (!json) console.log([...reports.flatMap(problemLines), summary].join("\n"));
  if (errors > 0) process.exitCode = 1;
}

function workspaceAround(path: string): string | undefined {
  if (hasWorkspace(path)) return path;
  return dirname(path) === path ? undefined : workspaceAround(dirname(path));
}

function configReport(dir: string, message: string): Report {
  const name = "muster.config.ts";
  const line = Number(/muster\.config\.ts:(\d+)/.exec(message)?.[1] ?? 1);
  const fix = "Correct it. Until it loads, the tools, flows and agents that it adds count as unknown.";
  const path = relative(".", join(dir, name));
  return { path, kind: "config", name, description: "", errors: [{ line, message, fix }], warnings: [] };
}
