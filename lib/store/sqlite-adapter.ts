import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type Sqlite from "better-sqlite3";
import { Turns } from "./turns.ts";

type Connection = Awaited<ReturnType<PrismaBetterSqlite3["connect"]>>;
type Transaction = Awaited<ReturnType<Connection["startTransaction"]>>;

/**
 * Prisma's adapter, made safe for concurrent callers. The stock one runs a plain query inside whichever transaction is
 * open, begins transactions without the write lock, never yields to the event loop, and does not fsync in WAL mode.
 */
export class SqliteAdapter extends PrismaBetterSqlite3 {
  readonly turns: Turns = new Turns();
  #stock: Promise<Connection> | undefined;

  #connection(): Promise<Connection> {
    this.#stock ??= super.connect();
    return this.#stock;
  }

  /** The one connection. Use it only during a turn. */
  async driver(): Promise<Sqlite.Database> {
    return ((await this.#connection()) as Connection & { client: Sqlite.Database }).client;
  }

  override async connect(): Promise<Connection> {
    const stock = await this.#connection();
    return {
      provider: stock.provider,
      adapterName: stock.adapterName,
      queryRaw: (query) => this.turns.run(() => stock.queryRaw(query)),
      executeRaw: (query) => this.turns.run(() => stock.executeRaw(query)),
      executeScript: (script) => this.turns.run(() => stock.executeScript(script)),
      startTransaction: () => this.begin(),
      // The driver outlives Prisma's connection: whoever opened the database closes it.
      dispose: async () => {},
    };
  }

  /** Holds the turn until the transaction ends. `step` runs each of its statements. */
  async begin(): Promise<Transaction & { step<T>(work: () => T | Promise<T>): Promise<T> }> {
    const stock = await this.#connection();
    const driver = await this.driver();
    const release = await this.turns.take();
    let open = true;
    const rollback = async (): Promise<void> => {
      if (!open) return;
      open = false;
      try {
        if (driver.inTransaction) driver.exec("ROLLBACK");
      } finally {
        release();
      }
    };
    const finish = async (sql: string): Promise<void> => {
      try {
        await step(() => stock.executeScript(sql));
      } finally {
        await rollback();
      }
    };
    const step = async <T>(work: () => T | Promise<T>): Promise<T> => {
      await this.turns.yieldIfBusy();
      // SQLite ends a transaction by itself on some errors. A later statement would then commit alone.
      if (!open || !driver.inTransaction) throw new Error("The transaction has already ended.");
      return work();
    };
    try {
      await stock.executeScript("BEGIN IMMEDIATE");
    } catch (error) {
      release();
      throw error;
    }
    return {
      provider: stock.provider,
      adapterName: stock.adapterName,
      // Tells Prisma that commit and rollback send their own SQL.
      options: { usePhantomQuery: true },
      step,
      queryRaw: (query) => step(() => stock.queryRaw(query)),
      executeRaw: (query) => step(() => stock.executeRaw(query)),
      commit: () => finish("COMMIT"),
      rollback,
    };
  }
}
