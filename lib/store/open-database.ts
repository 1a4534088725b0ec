import { lockDataFolder, makeDataFolder, sqliteFile } from "./data-folder.ts";
import type { Database } from "./sql.ts";
import type { StoreLocation } from "./types.ts";

/** The migrated database of a location. On SQLite it belongs to this process until it is closed. */
export async function openDatabase({ dataDir, databaseUrl }: StoreLocation): Promise<Database> {
  if (databaseUrl) {
    makeDataFolder(dataDir);
    return (await import("./postgres-database.ts")).openPostgres(databaseUrl);
  }
  const unlock = lockDataFolder(dataDir);
  try {
    const database = await (await import("./sqlite-database.ts")).openSqlite(sqliteFile(dataDir));
    return { ...database, close: () => database.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
