import { join, resolve } from "node:path";
import { loadEnv } from "../server/load-env.ts";
import { backupStore, moveToPostgres, restoreStore } from "../store/operations.ts";
import type { StoreLocation } from "../store/types.ts";
import { counted } from "./printable.ts";
import type { WorkspaceOptions } from "./workspace-folder.ts";

export async function backup(file: string, options: WorkspaceOptions): Promise<void> {
  const location = locationOf(options);
  await backupStore(location, file);
  console.log(`Backed up ${nameOf(location)} to ${file}. Skills, workers and settings are files: copy them yourself.`);
}

export async function restore(file: string, options: WorkspaceOptions): Promise<void> {
  const location = locationOf(options);
  const { rows } = await restoreStore(location, file);
  console.log(`Restored ${counted(rows, "row")} into ${nameOf(location)}.`);
}

export async function move(options: WorkspaceOptions): Promise<void> {
  const { dataDir, databaseUrl } = locationOf(options);
  if (!databaseUrl) throw new Error("Set DATABASE_URL to the empty PostgreSQL database that the data should move to.");
  const { rows } = await moveToPostgres({ dataDir, databaseUrl });
  console.log(`Copied ${counted(rows, "row")} into PostgreSQL. Keep DATABASE_URL set, in .env for one, to use it.`);
  console.log(`${nameOf({ dataDir })} is unchanged, and is what a server without DATABASE_URL would open.`);
}

function locationOf(options: WorkspaceOptions): StoreLocation {
  const dir = resolve(options.dir);
  return { dataDir: join(dir, ".muster"), databaseUrl: loadEnv(dir).DATABASE_URL || undefined };
}

/** Never the URL, which holds a password. */
function nameOf({ dataDir, databaseUrl }: StoreLocation): string {
  return databaseUrl ? "the PostgreSQL database" : join(dataDir, "muster.db");
}
