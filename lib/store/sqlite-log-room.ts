import { appendFileSync, statSync } from "node:fs";

/** SQLite starts its write-ahead log over after 1,000 pages, which is a little under this. */
const LOG_BYTES = 4.25 * 2 ** 20;

/**
 * Grows the write-ahead log to its working size. An fsync that lengthens a file must also sync the file system's own
 * records, which doubles the cost of a commit. SQLite ignores the zeros, since they are no valid frame, and keeps no
 * lock on this file. Call it only during a turn.
 */
export function makeLogRoom(file: string): void {
  const log = `${file}-wal`;
  try {
    appendFileSync(log, Buffer.alloc(Math.max(0, LOG_BYTES - statSync(log).size)), { flush: true });
  } catch {
    // With no room to spare, the log grows commit by commit.
  }
}
