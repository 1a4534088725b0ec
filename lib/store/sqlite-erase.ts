import type Sqlite from "better-sqlite3";
import { toStoreError } from "./errors.ts";

// `secure_delete` zeroes a row where it lies, but not the copies left in pages that it was moved out of earlier.
// Only rewriting the file removes those. The header's `user_version` is 1 while a rewrite is owed.

/** A rewrite holds up every write, so a larger file is rewritten when the store closes. */
const MAX_BYTES_WHILE_SERVING = 32 * 2 ** 20;

function pragma(driver: Sqlite.Database, source: string): number {
  return Number(driver.pragma(source, { simple: true }));
}

/** A rewrite needs spare room. Without it the rewrite stays owed, and the deletion that makes room still succeeds. */
function unlessFull(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (toStoreError(error).code !== "store_full") throw error;
  }
}

export function rewriteIfOwed(driver: Sqlite.Database): void {
  if (pragma(driver, "user_version") === 1) unlessFull(() => driver.exec("VACUUM; PRAGMA user_version = 0"));
}

export function rewriteAfterDelete(driver: Sqlite.Database): void {
  unlessFull(() => driver.pragma("user_version = 1"));
  if (pragma(driver, "page_count") * pragma(driver, "page_size") <= MAX_BYTES_WHILE_SERVING) rewriteIfOwed(driver);
}

/** False while another process reads an older state. It does not wait, since that would block the event loop. */
export function emptyLog(driver: Sqlite.Database): boolean {
  const timeout = pragma(driver, "busy_timeout");
  let busy = false;
  driver.pragma("busy_timeout = 0");
  try {
    unlessFull(() => {
      busy = pragma(driver, "wal_checkpoint(TRUNCATE)") === 1;
    });
  } finally {
    driver.pragma(`busy_timeout = ${timeout}`);
  }
  return !busy;
}
