import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { driverFailure, storeError } from "./errors.ts";
import { migrate } from "./migrate.ts";
import type { Database, Queries, SqlValue } from "./sql.ts";

function clientQueries(client: pg.Pool | pg.PoolClient): Queries {
  return {
    async query<Row>(sql: string, values: readonly SqlValue[] = []) {
      let position = 0;
      const text = sql.replaceAll("?", () => `$${++position}`);
      return (await client.query(text, [...values])).rows as Row[];
    },
    script: async (sql) => void (await client.query(sql)),
  };
}

/** A lost connection also fails the query that uses it, and the pool then opens another. Unheard, it ends the process. */
function ignoreLostConnection(): void {}

/** Connects and changes nothing. */
export async function connectPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//i.test(url)) {
    throw storeError("store_unavailable", "DATABASE_URL must start with postgresql://. Leave it unset to use SQLite.");
  }
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "musterboard",
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
  });
  pool.on("error", ignoreLostConnection);
  pool.on("connect", (client) => client.on("error", ignoreLostConnection));

  let schema: string;
  try {
    schema = (await pool.query("SELECT current_schema() AS schema")).rows[0].schema;
  } catch (error) {
    await pool.end();
    // The cause is left out, since the error for a malformed URL carries the password.
    const { message } = driverFailure(error);
    throw storeError(
      "store_unavailable",
      `Cannot connect to PostgreSQL (${message}). Check DATABASE_URL and the server.`,
    );
  }

  return {
    dialect: "postgresql",
    adapter: new PrismaPg(pool, { schema }),
    ...clientQueries(pool),
    async transaction(work) {
      const client = await pool.connect();
      try {
        // A node that freezes here must not keep its row locks from the node that takes over.
        await client.query("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'");
        const result = await work(clientQueries(client));
        await client.query("COMMIT");
        client.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, whatever state it is in.
        client.release(true);
        throw error;
      }
    },
    eraseDeleted: async () => {},
    close: () => pool.end(),
  };
}

/** Connects, and brings the database up to this build's schema. One that is refused is left as it was. */
export async function openPostgres(url: string): Promise<Database> {
  const database = await connectPostgres(url);
  try {
    const [setting] = await database.query<{ server_encoding: string }>("SHOW server_encoding");
    if (setting?.server_encoding !== "UTF8") {
      throw storeError(
        "store_foreign",
        `The database's encoding is ${setting?.server_encoding}, which cannot hold all text. Create one with ENCODING 'UTF8'.`,
      );
    }
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
