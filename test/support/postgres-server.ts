import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export type PostgresServer = {
  /** Makes an empty database and gives its URL. */
  createDatabase(): Promise<string>;
  /** Drops every connection. `crash` skips the shutdown checkpoint, so the next start replays the log. */
  stop(how?: "fast" | "crash"): Promise<void>;
  /** Starts again on the same port and data. */
  start(): Promise<void>;
  restart(how?: "fast" | "crash"): Promise<void>;
  /** Stops the server and deletes its data. */
  remove(): Promise<void>;
};

const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const programs = [
  ...versions.map((version) => join(DEBIAN, version, "bin")),
  ...(process.env.PATH ?? "").split(delimiter),
].find((folder) => existsSync(join(folder, "initdb")) && existsSync(join(folder, "postgres")));

export const postgresInstalled: boolean = programs !== undefined;

/** Runs SQL on a connection of its own. */
export async function runSql<Row>(url: string, sql: string): Promise<Row[]> {
  const { default: pg } = await import("pg");
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(sql)
    .then((result) => result.rows as Row[])
    .finally(() => client.end());
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** PostgreSQL refuses to run as root. */
function serverUser(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

function ready(child: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    child.stderr?.on("data", (chunk) => {
      log = (log + chunk).slice(-4000);
      if (log.includes("ready to accept connections")) resolve();
    });
    child.on("error", reject).on("close", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
}

/** A throw-away server on loopback. It fsyncs unless told otherwise. */
export async function startPostgres({ fsync = true } = {}): Promise<PostgresServer> {
  if (!programs) throw new Error("PostgreSQL's programs (initdb and postgres) are not installed.");
  const folder = mkdtempSync(join(tmpdir(), "muster-postgres-"));
  const user = serverUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const password = randomUUID();
  writeFileSync(join(folder, "password"), password, { mode: 0o644 });
  const init = "-D data -U postgres -A password --pwfile=password -E UTF8 --no-locale --no-sync".split(" ");
  await promisify(execFile)(join(programs, "initdb"), init, options);

  const port = await freePort();
  const url = (database: string): string => `postgresql://postgres:${password}@127.0.0.1:${port}/${database}`;
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=300", `fsync=${fsync}`];
  let child: ChildProcess | undefined;
  const abandon = (): void => void child?.kill("SIGQUIT");
  process.once("exit", abandon);

  const server: PostgresServer = {
    async createDatabase() {
      const name = `muster_${randomUUID().replaceAll("-", "")}`;
      await runSql(url("postgres"), `CREATE DATABASE ${name}`);
      return url(name);
    },
    async start() {
      const args = ["-D", "data", "-p", String(port), ...settings.flatMap((setting) => ["-c", setting])];
      child = spawn(join(programs, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
      await ready(child);
    },
    async stop(how = "fast") {
      if (child?.kill(how === "fast" ? "SIGINT" : "SIGQUIT")) await once(child, "close");
    },
    async restart(how) {
      await server.stop(how);
      await server.start();
    },
    async remove() {
      await server.stop("crash");
      process.off("exit", abandon);
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await server.start();
  return server;
}
