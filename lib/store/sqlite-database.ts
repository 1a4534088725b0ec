import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import { driverFailure, storeError } from "./errors.ts";
import { migrate, pendingMigrations } from "./migrate.ts";
import type { Database, Queries, SqlValue } from "./sql.ts";
import { SqliteAdapter } from "./sqlite-adapter.ts";
import { emptyLog, rewriteAfterDelete, rewriteIfOwed } from "./sqlite-erase.ts";
import { makeLogRoom } from "./sqlite-log-room.ts";

const MAX_WAIT_FOR_READER_MS = 30_000;
const MAX_CACHED_STATEMENTS = 200;

/** Connects and changes nothing. */
export async function connectSqlite(
  file: string,
  options: Sqlite.Options = {},
): Promise<Database & { adapter: SqliteAdapter }> {
  const adapter = new SqliteAdapter({ url: file, ...options });
  const { turns } = adapter;
  const driver = await adapter.driver();
  const statements = new Map<string, Sqlite.Statement>();

  function execute<Row>(sql: string, values: readonly SqlValue[]): Row[] {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
      statement = driver.prepare(sql).safeIntegers(false);
      statements.set(sql, statement);
    }
    if (statement.reader) return statement.all(values) as Row[];
    statement.run(values);
    return [];
  }

  const queries = (schedule: <T>(work: () => T) => Promise<T>): Queries => ({
    query: (sql, values = []) => schedule(() => execute(sql, values)),
    script: (sql) => schedule(() => void driver.exec(sql)),
  });

  return {
    dialect: "sqlite",
    adapter,
    ...queries((work) => turns.run(work)),
    async transaction(work) {
      const transaction = await adapter.begin();
      try {
        const result = await work(queries(transaction.step));
        await transaction.commit();
        return result;
      } finally {
        await transaction.rollback();
      }
    },
    async eraseDeleted() {
      await turns.run(() => rewriteAfterDelete(driver));
      const deadline = Date.now() + MAX_WAIT_FOR_READER_MS;
      while (!(await turns.run(() => emptyLog(driver))) && Date.now() < deadline) await sleep(50);
    },
    close: () => turns.run(() => void driver.close()),
  };
}

/** Connects, and brings the file up to this build's schema. A file that is refused is left as it was. */
export async function openSqlite(file: string): Promise<Database> {
  const database = await connectSqlite(file);
  try {
    const pending = await pendingMigrations(database.dialect, database);
    await database.script(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA secure_delete = ON;
      PRAGMA journal_size_limit = ${16 * 2 ** 20};
    `);
    if (pending.length > 0) await migrate(database);
    const driver = await database.adapter.driver();
    const growLog = (): Promise<void> => database.adapter.turns.run(() => makeLogRoom(file));
    // The first read opens the log.
    await database.query("PRAGMA user_version").then(growLog);
    return {
      ...database,
      eraseDeleted: () => database.eraseDeleted().then(growLog),
      close: () => database.adapter.turns.run(() => rewriteIfOwed(driver)).finally(database.close),
    };
  } catch (error) {
    await database.close();
    if (driverFailure(error).code !== "SQLITE_NOTADB") throw error;
    throw storeError("store_foreign", `${file} is not a SQLite database. It was left as it is.`, error);
  }
}
