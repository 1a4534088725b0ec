import { chmodSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { driverFailure, storeError } from "./errors.ts";

export function sqliteFile(dataDir: string): string {
  return resolve(dataDir, "muster.db");
}

export function makeDataFolder(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  chmodSync(dataDir, 0o700);
}

/**
 * Makes this process the only writer of the folder's database, until the returned function is called. The lock is
 * SQLite's own on an empty side file, so the operating system frees it however the process ends.
 */
export function lockDataFolder(dataDir: string): () => void {
  makeDataFolder(dataDir);
  // The short wait lets one of two processes that start together win.
  const lock = new Sqlite(join(dataDir, "muster.lock"), { timeout: 100 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (driverFailure(error).code !== "SQLITE_BUSY") throw error;
    throw storeError(
      "store_in_use",
      `Another Musterboard process is using ${sqliteFile(dataDir)}. Stop it first, or set DATABASE_URL to share a PostgreSQL database.`,
    );
  }
  return () => void lock.close();
}
