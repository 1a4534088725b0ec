import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Dialect } from "../../lib/store/sql.ts";
import type { StoreLocation } from "../../lib/store/types.ts";
import { postgresInstalled } from "./postgres-server.ts";

export type TestDatabase = { name: Dialect; create(): Promise<StoreLocation> };

/** An empty folder, removed at the end of the run. */
export function freshFolder(): string {
  return mkdtempSync(join(process.env.MUSTER_TEST_FOLDER ?? tmpdir(), "store-"));
}

async function createPostgres(): Promise<StoreLocation> {
  const response = await fetch(String(process.env.MUSTER_TEST_DATABASES), { method: "POST" });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return { dataDir: freshFolder(), databaseUrl: text };
}

/** For `describe.each`, in suites that need PostgreSQL: empty where it is not installed. */
export const postgresOnly: TestDatabase[] = postgresInstalled ? [{ name: "postgresql", create: createPostgres }] : [];

/** For `describe.each(databases)("on $name", ({ create }) => …)`. Each `create()` gives an empty place for `openStore`. */
export const databases: TestDatabase[] = [
  { name: "sqlite", create: async () => ({ dataDir: freshFolder() }) },
  ...postgresOnly,
];
