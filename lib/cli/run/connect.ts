import { join } from "node:path";
import { findOwnerToken } from "../../access/owner.ts";
import { loadEnv } from "../../server/load-env.ts";
import { findServer } from "../../server/server-record.ts";
import type { Client } from "./client.ts";

const HEALTH_MS = 10_000;

/** The workspace's running server, or else an engine of our own. */
export async function connect(dir: string): Promise<Client> {
  const env = loadEnv(dir);
  const dataDir = join(dir, ".muster");
  const server = await findServer(dataDir);
  if (!server || !(await isHealthy(server.url))) return (await import("./local-client.ts")).localClient(dir, env);
  const { httpClient } = await import("./http-client.ts");
  return httpClient(server.url, (await findOwnerToken(dataDir, env)) ?? "");
}

/** A killed server leaves its record behind, and another process may have its id by now. */
function isHealthy(url: string): Promise<boolean> {
  return fetch(`${url}/api/health`, { signal: AbortSignal.timeout(HEALTH_MS) })
    .then(async (response) => (await response.text()) === '{"ok":true}')
    .catch(() => false);
}
