import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type PostgresServer, postgresInstalled, startPostgres } from "./postgres-server.ts";

/** Vitest's global set-up. Test workers ask it for databases, and the first request starts the run's one server. */
export default async function setup(): Promise<() => Promise<void>> {
  if (!postgresInstalled) console.warn("PostgreSQL is not installed here, so the tests run on SQLite only.");
  let postgres: Promise<PostgresServer> | undefined;
  const desk = createServer((_request, response) => {
    postgres ??= startPostgres({ fsync: false });
    postgres
      .then((server) => server.createDatabase())
      .then(
        (url) => response.end(url),
        (error) => response.writeHead(500).end(String(error)),
      );
  }).listen(0, "127.0.0.1");
  await once(desk, "listening");
  const folder = mkdtempSync(join(tmpdir(), "muster-data-"));
  process.env.MUSTER_TEST_DATABASES = `http://127.0.0.1:${(desk.address() as AddressInfo).port}`;
  process.env.MUSTER_TEST_FOLDER = folder;

  return async () => {
    desk.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
    await (await postgres)?.remove();
  };
}
