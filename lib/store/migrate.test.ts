import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { currentSchema } from "../../prisma/dialect-schema.ts";
import { schemaDiff } from "../../prisma/schema-diff.ts";
import { databases, freshFolder } from "../../test/support/database.ts";
import { events, summary } from "../../test/support/store-rows.ts";
import { sqliteFile } from "./data-folder.ts";
import { HISTORY_TABLE, migrate, migrationsFolder, tableNames } from "./migrate.ts";
import { openStore } from "./open-store.ts";
import { connectPostgres } from "./postgres-database.ts";
import type { Database } from "./sql.ts";
import { sqlConversations } from "./sql-conversations.ts";
import { connectSqlite } from "./sqlite-database.ts";
import type { StoreLocation } from "./types.ts";

const CATALOG = {
  sqlite: [
    `SELECT t.name AS owner, c.name, c.type, c."notnull", c.dflt_value, c.pk FROM sqlite_schema t, pragma_table_info(t.name) c`,
    `SELECT t.name AS owner, k."table", k."from", k."to", k.on_delete FROM sqlite_schema t, pragma_foreign_key_list(t.name) k`,
    "SELECT tbl_name AS owner, sql FROM sqlite_schema WHERE type = 'index'",
  ],
  postgresql: [
    "SELECT table_name, column_name, data_type, is_nullable, column_default FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
  ],
};

async function catalog(database: Database) {
  const rows = await Promise.all(CATALOG[database.dialect].map((sql) => database.query(sql)));
  const lines = rows.flat().map((row) => JSON.stringify(row));
  return lines.filter((line) => !line.includes(HISTORY_TABLE)).sort();
}

async function connect({ dataDir, databaseUrl }: StoreLocation) {
  const database = await (databaseUrl ? connectPostgres(databaseUrl) : connectSqlite(sqliteFile(dataDir)));
  onTestFinished(database.close);
  return database;
}

test("the schema has not changed since its last migration", async () => {
  const migrated = readFileSync(join(migrationsFolder, "migrated.prisma"), "utf8");
  expect(await schemaDiff("postgresql", migrated, currentSchema)).toBe("");
});

describe.each(databases)("on $name", ({ name, create }) => {
  /** The committed migrations and a later one. */
  function withLater(script: string) {
    const folder = freshFolder();
    cpSync(migrationsFolder, folder, { recursive: true });
    mkdirSync(join(folder, "99990101000000_later"));
    writeFileSync(join(folder, "99990101000000_later", `${name}.sql`), script);
    return folder;
  }

  test("the migrations build exactly the schema", async () => {
    const [migrated, direct] = [await connect(await create()), await connect(await create())];
    await migrate(migrated);
    await direct.script(await schemaDiff(name, undefined, currentSchema));
    expect(await catalog(direct)).not.toEqual([]);
    expect(await catalog(migrated)).toEqual(await catalog(direct));
  });

  test("a migration that rebuilds a table keeps its child rows, and an older build then refuses the database", async () => {
    const location = await create();
    const database = await connect(location);
    await migrate(database);
    await sqlConversations(database).create(summary("c"), events(1));
    const later = currentSchema.replace("model Conversation {", "$&\n  pinned Boolean @default(false)");
    await migrate(database, withLater(await schemaDiff(name, currentSchema, later)));
    expect(
      await database.query(`SELECT pinned FROM "Commit" JOIN "Conversation" ON id = "conversationId"`),
    ).toHaveLength(1);
    await expect(openStore(location)).rejects.toMatchObject({ code: "store_newer" });
  });

  test("a migration that would orphan rows changes nothing", async () => {
    const database = await connect(await create());
    const folder = withLater(`INSERT INTO "Commit" VALUES ('nobody', 1, 1, '[]')`);
    await expect(migrate(database, folder)).rejects.toThrow(/Commit/);
    expect(await tableNames(name, database)).toEqual([]);
  });

  test("another program's database is refused untouched", async () => {
    const location = await create();
    const database = await connect(location);
    await database.script("CREATE TABLE invoices (id INTEGER)");
    const state = async () =>
      name === "sqlite" ? readFileSync(sqliteFile(location.dataDir), "hex") : catalog(database);
    const before = await state();
    await expect(openStore(location)).rejects.toMatchObject({
      code: "store_foreign",
      message: expect.stringContaining("invoices"),
    });
    expect(await state()).toEqual(before);
  });
});
