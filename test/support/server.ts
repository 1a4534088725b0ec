import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Api, apiClient } from "./server/api.ts";

export type ServerOptions = {
  /** The workspace's files by relative path. With none, the server writes the starter. */
  files?: Record<string, string>;
  env?: Record<string, string>;
  /** A folder to serve and leave in place. By default a temporary one, removed by `close`. */
  dir?: string;
  port?: number;
  args?: string[];
};

export type TestServer = {
  url: string;
  token: string;
  /** The sign-in link as it was printed. */
  link: string;
  dir: string;
  /** Calls as the owner. */
  api: Api;
  readonly pid: number;
  /** All that it has printed on both streams, across restarts. */
  output(): string;
  /** Resolves to the exit code once the process has ended. */
  kill(signal?: NodeJS.Signals): Promise<number | null>;
  /** Starts again on the same port and data, after a SIGKILL if it is still running. */
  restart(env?: Record<string, string>): Promise<void>;
  close(): Promise<void>;
};

const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** Runs the built `muster serve` with none of the developer's keys or settings. Rejects with its output if it exits. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const dir = options.dir ?? (await mkdtemp(join(tmpdir(), "muster-")));
  for (const [path, text] of Object.entries(options.files ?? {})) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), text);
  }
  let child: ChildProcess;
  let output = "";

  function launch(port: number | string, env = options.env): Promise<{ url: string; link: string }> {
    const { PATH, MUSTER_NEXT_DIR } = process.env;
    const from = output.length;
    const started = spawn(
      process.execPath,
      [BIN, "serve", "--dir", dir, "--port", `${port}`, ...(options.args ?? [])],
      {
        env: { PATH, MUSTER_NEXT_DIR, HOME: dir, ...env } as unknown as NodeJS.ProcessEnv,
      },
    );
    child = started;
    running.add(started);
    started.once("exit", () => running.delete(started));
    return new Promise((resolve, reject) => {
      let greeting: RegExpExecArray | null = null;
      const read = (text: string) => {
        output += text;
        greeting ??= / on (http\S+)\n.*Sign in: (\S+)\n/s.exec(output.slice(from));
        if (greeting) resolve({ url: `${greeting[1]}`, link: `${greeting[2]}` });
      };
      started.stdout.setEncoding("utf8").on("data", read);
      started.stderr.setEncoding("utf8").on("data", read);
      started.once("close", (code) => reject(new Error(`muster serve exited with ${code}:\n${output.slice(from)}`)));
    });
  }

  async function kill(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    if (running.has(child) && child.kill(signal)) await once(child, "exit");
    return child.exitCode;
  }

  async function close(): Promise<void> {
    await kill();
    if (!options.dir) await rm(dir, { recursive: true, force: true });
  }

  const { url, link } = await launch(options.port ?? 0).catch(async (error) => {
    await close();
    throw error;
  });
  const token = `${new URL(link).searchParams.get("token")}`;
  return {
    url,
    token,
    link,
    dir,
    kill,
    close,
    api: apiClient(url, { authorization: `Bearer ${token}` }),
    get pid() {
      return Number(child.pid);
    },
    output: () => output,
    async restart(env) {
      await kill();
      await launch(new URL(url).port, { ...options.env, ...env });
    },
  };
}
