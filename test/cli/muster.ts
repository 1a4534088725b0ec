import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packageRoot } from "../../lib/package-root.ts";
import { freshFolder } from "../support/database.ts";

export const BIN: string = join(packageRoot, "dist/cli/main.js");

export type Ended = { code: number | null; stdout: string; stderr: string };
export type Started = { child: ChildProcessWithoutNullStreams; soFar: Omit<Ended, "code">; ended: Promise<Ended> };
export type Place = { cwd: string; env?: Record<string, string> };

export function folderWith(files: Record<string, string> = {}): string {
  const dir = freshFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return dir;
}

/** With none of the developer's keys or settings, and with stdin left open. */
export function start(command: string, args: string[], { cwd, env }: Place): Started {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const soFar = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      soFar[name] += text;
    });
  }
  return { child, soFar, ended: once(child, "close").then(([code]) => ({ code, ...soFar })) };
}

export function startMuster(args: string[], place: Place): Started {
  return start(process.execPath, [BIN, ...args], place);
}

export function muster(args: string[], place: Place, stdin: string | Buffer = ""): Promise<Ended> {
  const { child, ended } = startMuster(args, place);
  child.stdin.on("error", () => {}).end(stdin);
  return ended;
}
