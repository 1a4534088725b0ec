import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../package-root.ts";
import { storeError } from "./errors.ts";
import type { Database, Dialect, Queries } from "./sql.ts";

/** A folder for each migration, named by its time, with a script for each dialect. */
export const migrationsFolder: string = join(packageRoot, "prisma", "migrations");

export const HISTORY_TABLE = "_musterboard_migrations";

const TABLES: Record<Dialect, string> = {
  sqlite: "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name",
  // Tables of extensions and of pg-boss are no sign of another program.
  postgresql: `
    SELECT CASE WHEN nspname = current_schema() THEN relname::text ELSE nspname || '.' || relname END AS name
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND nspname !~ '^pg_' AND nspname NOT IN ('information_schema', 'pgboss')
      AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')
    ORDER BY name`,
};

export async function tableNames(dialect: Dialect, queries: Queries): Promise<string[]> {
  return (await queries.query<{ name: string }>(TABLES[dialect])).map((row) => row.name);
}

/** The migrations that the database lacks. Only reads, and rejects a database that this build must not touch. */
export async function pendingMigrations(
  dialect: Dialect,
  queries: Queries,
  folder = migrationsFolder,
): Promise<string[]> {
  const known = readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort();
  const tables = await tableNames(dialect, queries);
  if (tables.length === 0) return known;
  if (!tables.includes(HISTORY_TABLE)) {
    throw storeError(
      "store_foreign",
      `The database holds another program's tables (${tables.slice(0, 5).join(", ")}) and was left as it is. Give Musterboard an empty database.`,
    );
  }
  const applied = (await queries.query<{ name: string }>(`SELECT name FROM ${HISTORY_TABLE}`)).map((row) => row.name);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw storeError(
      "store_newer",
      `The database was written by a newer Musterboard (migration ${unknown}) and was left as it is. Upgrade this one.`,
    );
  }
  return known.filter((name) => !applied.includes(name));
}

/** Applies every pending migration, or none. */
export async function migrate(database: Database, folder = migrationsFolder): Promise<void> {
  const { dialect } = database;
  const sqlite = dialect === "sqlite";
  // Prisma alters a SQLite table by rebuilding it, which would delete its child rows. The pragma does nothing inside
  // a transaction, so it goes first.
  if (sqlite) await database.script("PRAGMA foreign_keys = OFF");
  try {
    await database.transaction(async (queries) => {
      // Of two nodes that start together, the second waits here and then finds nothing to do.
      if (!sqlite) await queries.query("SELECT pg_advisory_xact_lock(hashtext(?))", [HISTORY_TABLE]);
      for (const name of await pendingMigrations(dialect, queries, folder)) {
        await queries.script(`CREATE TABLE IF NOT EXISTS ${HISTORY_TABLE} (name TEXT NOT NULL PRIMARY KEY)`);
        await queries.script(readFileSync(join(folder, name, `${dialect}.sql`), "utf8"));
        await queries.query(`INSERT INTO ${HISTORY_TABLE} (name) VALUES (?)`, [name]);
      }
      const [orphan] = sqlite ? await queries.query<{ table: string }>("PRAGMA foreign_key_check") : [];
      if (orphan) throw new Error(`a migration would leave rows of ${orphan.table} without their parent`);
    });
  } finally {
    if (sqlite) await database.script("PRAGMA foreign_keys = ON");
  }
}
