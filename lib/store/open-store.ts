import { rethrowAsStoreError, storeError } from "./errors.ts";
import type { PrismaClient } from "./generated/sqlite/client.ts";
import { openDatabase } from "./open-database.ts";
import type { Database, Dialect } from "./sql.ts";
import { sqlConversations } from "./sql-conversations.ts";
import { SqlJournal } from "./sql-journal.ts";
import { storable } from "./text.ts";
import type { Blobs, PrivateWorkers, Store, StoreLocation } from "./types.ts";

export type PrismaStore = Store & { prisma: PrismaClient; dialect: Dialect };

/** Both clients come from one schema, so SQLite's types describe either. */
async function loadClient(dialect: Dialect): Promise<typeof PrismaClient> {
  const client = await (dialect === "sqlite"
    ? import("./generated/sqlite/client.ts")
    : import("./generated/postgresql/client.ts"));
  return client.PrismaClient as typeof PrismaClient;
}

function sqlBlobs(database: Database): Blobs {
  return {
    async put(conversationId, id, bytes) {
      await database.query(
        `INSERT INTO "Blob" ("conversationId", id, bytes) VALUES (?, ?, ?)
         ON CONFLICT ("conversationId", id) DO UPDATE SET bytes = excluded.bytes`,
        [conversationId, id, bytes],
      );
    },
    async get(conversationId, id) {
      const sql = `SELECT bytes FROM "Blob" WHERE "conversationId" = ? AND id = ?`;
      const [row] = await database.query<{ bytes: Uint8Array }>(sql, [conversationId, id]);
      return row && new Uint8Array(row.bytes);
    },
  };
}

function prismaWorkers({ privateWorker }: PrismaClient): PrivateWorkers {
  return {
    list: (ownerId) =>
      privateWorker.findMany({ where: { ownerId }, select: { id: true, source: true }, orderBy: { id: "asc" } }),
    async save(ownerId, id, source) {
      const where = { ownerId_id: { ownerId, id } };
      await privateWorker.upsert({ where, create: { ownerId, id, source }, update: { source } });
    },
    delete: async (ownerId, id) => void (await privateWorker.deleteMany({ where: { ownerId, id } })),
  };
}

/** Opens and migrates the store. Rejects with a `StoreOpenErrorCode` or a `StoreErrorCode`. */
export async function openStore(location: StoreLocation): Promise<PrismaStore> {
  const Client = await loadClient(location.databaseUrl ? "postgresql" : "sqlite");
  const database = await openDatabase(location).catch(rethrowAsStoreError);
  const prisma = new Client({ adapter: database.adapter });
  const calls = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  /** Each method takes any text, rejects with a store error, and finishes before the store closes. */
  function guarded<Methods extends object>(methods: Methods): Methods {
    const guard =
      (method: (...args: unknown[]) => Promise<unknown>) =>
      async (...args: unknown[]): Promise<unknown> => {
        if (closing) throw storeError("store_unavailable", "The store is closed.");
        const call = method(...args.map((arg) => (typeof arg === "string" ? storable(arg) : arg)));
        calls.add(call);
        try {
          return await call;
        } catch (error) {
          return rethrowAsStoreError(error);
        } finally {
          calls.delete(call);
        }
      };
    return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, guard(method)])) as Methods;
  }

  return {
    prisma,
    dialect: database.dialect,
    journal: guarded(new SqlJournal(database)),
    blobs: guarded(sqlBlobs(database)),
    conversations: guarded(sqlConversations(database)),
    privateWorkers: guarded(prismaWorkers(prisma)),
    close() {
      closing ??= Promise.allSettled(calls)
        .then(() => prisma.$disconnect())
        .finally(database.close);
      return closing;
    },
  };
}
