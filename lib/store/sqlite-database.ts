import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import { driverFailure, storeError } from "./errors.ts";
import { migrate, pendingMigrations } from "./migrate.ts";
import type { Database, Queries, SqlValue } from "./sql.ts";
import { SqliteAdapter } from "./sqlite-adapter.ts";

const BUSY_TIMEOUT_MS = 5000;
const MAX_CACHED_STATEMENTS = 200;

/** Queries on the driver with their statements cached. `schedule` decides when each may run. */
function driverQueries(): (driver: Sqlite.Database, schedule: <T>(work: () => T) => Promise<T>) => Queries {
  const statements = new Map<string, Sqlite.Statement>();
  return (driver, schedule) => ({
    query: <Row>(sql: string, values: readonly SqlValue[] = []) =>
      schedule(() => {
        let statement = statements.get(sql);
        if (!statement) {
          if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
          statement = driver.prepare(sql).safeIntegers(false);
          statements.set(sql, statement);
        }
        if (statement.reader) return statement.all(values) as Row[];
        statement.run(values);
        return [];
      }),
    script: (sql) => schedule(() => void driver.exec(sql)),
  });
}

/** Connects and changes nothing. */
export async function connectSqlite(file: string, options: Sqlite.Options = {}): Promise<Database> {
  const adapter = new SqliteAdapter({ url: file, timeout: BUSY_TIMEOUT_MS, ...options });
  const driver = await adapter.driver();
  const queries = driverQueries();

  /** False while another process reads an older state. Waiting inside SQLite would block the event loop. */
  const emptyLog = (): boolean => {
    if (!driver.open) return true;
    driver.pragma("busy_timeout = 0");
    try {
      return !Number(driver.pragma("wal_checkpoint(TRUNCATE)", { simple: true }));
    } finally {
      driver.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  };

  return {
    dialect: "sqlite",
    adapter,
    ...queries(driver, (work) => adapter.turns.run(work)),
    async transaction(work) {
      const transaction = await adapter.begin();
      try {
        const result = await work(queries(driver, transaction.step));
        await transaction.commit();
        return result;
      } finally {
        await transaction.rollback();
      }
    },
    async eraseDeleted() {
      const deadline = Date.now() + 30_000;
      while (!(await adapter.turns.run(emptyLog)) && Date.now() < deadline) await sleep(50);
    },
    close: () => adapter.turns.run(() => void driver.close()),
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
    return database;
  } catch (error) {
    await database.close();
    if (driverFailure(error).code !== "SQLITE_NOTADB") throw error;
    throw storeError("store_foreign", `${file} is not a SQLite database. It was left as it is.`, error);
  }
}
