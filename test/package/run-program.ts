import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { packageRoot } from "../../lib/package-root.ts";

/** The user's PATH, without the checkout's tools that `npm run` adds. */
export const userPath: string = `${process.env.PATH}`
  .split(delimiter)
  .filter((folder) => !folder.startsWith(packageRoot))
  .join(delimiter);

const { npm_config_local_prefix: _checkout, ...inherited } = process.env;

/** Resolves to stdout, and rejects with all the output unless the program exits 0. */
export async function runProgram(file: string, args: string[], cwd: string, env: object = inherited): Promise<string> {
  const running = promisify(execFile)(file, args, {
    cwd,
    env: { ...env, PATH: userPath } as unknown as NodeJS.ProcessEnv,
    maxBuffer: 64 * 1024 * 1024,
  });
  running.child.stdin?.end();
  const { stdout } = await running.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}
