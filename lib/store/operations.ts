import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, open, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { copyRows } from "./copy-rows.ts";
import { makeDataFolder, sqliteFile } from "./data-folder.ts";
import { driverFailure, rethrowAsStoreError, storeError } from "./errors.ts";
import { HISTORY_TABLE, pendingMigrations, tableNames } from "./migrate.ts";
import { openDatabase } from "./open-database.ts";
import { connectPostgres } from "./postgres-database.ts";
import type { Database } from "./sql.ts";
import { connectSqlite, openSqlite } from "./sqlite-database.ts";
import type { StoreLocation } from "./types.ts";

async function using<T>(opening: Promise<Database>, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await opening;
  return work(database).finally(database.close);
}

/** Gives `work` a file name that only this user can reach, and removes whatever is left there. */
async function withScratchFile<T>(parent: string, work: (file: string) => Promise<T>): Promise<T> {
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, ".muster-partial-"));
  return work(join(folder, "muster.db")).finally(() => rm(folder, { recursive: true, force: true }));
}

function requireFile(file: string): void {
  if (!existsSync(file)) throw storeError("store_missing", `There is no database at ${file}.`);
}

/** Copies one moment of a SQLite file, even while another process writes to it. */
async function snapshotSqlite(file: string, copy: string): Promise<void> {
  requireFile(file);
  try {
    await using(connectSqlite(file, { readonly: true }), async (source) => {
      if (!(await tableNames("sqlite", source)).includes(HISTORY_TABLE)) {
        throw storeError("store_foreign", `${file} is not a Musterboard database or backup.`);
      }
      await source.query("VACUUM INTO ?", [copy]);
    });
  } catch (error) {
    const { code, message } = driverFailure(error);
    if (!/^SQLITE_(NOTADB|CORRUPT)/.test(code)) throw error;
    throw storeError("store_foreign", `${file} is damaged, or is not a Musterboard database or backup (${message}).`);
  }
}

function snapshotPostgres(url: string, copy: string): Promise<void> {
  return using(connectPostgres(url), (source) =>
    source.transaction(async (snapshot) => {
      await snapshot.script(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
        SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL DateStyle = ISO`);
      if ((await pendingMigrations("postgresql", snapshot)).length > 0) {
        throw storeError(
          "store_missing",
          "The database is empty, or older than this Musterboard. Back it up with the version that serves it.",
        );
      }
      await using(openSqlite(copy), async (target) => {
        await copyRows(snapshot, target);
        // A backup is one file, which can be read without a log being made beside it.
        await target.script("PRAGMA journal_mode = DELETE");
      });
    }),
  );
}

/** Writes the whole store, as of one moment, to a new SQLite file. The server may keep running. */
export async function backupStore({ dataDir, databaseUrl }: StoreLocation, file: string): Promise<void> {
  if (existsSync(file))
    throw storeError("store_occupied", `${file} already exists. Choose another name for the backup.`);
  await withScratchFile(dirname(resolve(file)), async (copy) => {
    await (databaseUrl ? snapshotPostgres(databaseUrl, copy) : snapshotSqlite(sqliteFile(dataDir), copy));
    await chmod(copy, 0o600);
    const handle = await open(copy, "r+");
    await handle.sync().finally(() => handle.close());
    await rename(copy, file);
  }).catch(rethrowAsStoreError);
}

/** Fills an empty store from a backup of either database, which may be an older build's. */
export async function restoreStore(location: StoreLocation, file: string): Promise<{ rows: number }> {
  makeDataFolder(location.dataDir);
  const rows = await withScratchFile(location.dataDir, async (copy) => {
    // Migrations run on a copy, so the backup stays as it is.
    await snapshotSqlite(resolve(file), copy);
    return using(openSqlite(copy), (source) => using(openDatabase(location), (target) => copyRows(source, target)));
  }).catch(rethrowAsStoreError);
  return { rows };
}

/** Copies a stopped workspace's SQLite database into an empty PostgreSQL one. The SQLite file stays. */
export async function moveToPostgres(location: Required<StoreLocation>): Promise<{ rows: number }> {
  requireFile(sqliteFile(location.dataDir));
  const rows = await using(openDatabase({ dataDir: location.dataDir }), (source) =>
    using(openDatabase(location), (target) => copyRows(source, target)),
  ).catch(rethrowAsStoreError);
  return { rows };
}
