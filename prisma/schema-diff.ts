import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { DiffTarget, SchemaEngine } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import type { Dialect } from "../lib/store/sql.ts";
import { dialectSchema } from "./dialect-schema.ts";

type Bindings = { __wbg_set_wasm(exports: unknown): void; SchemaEngine: typeof SchemaEngine };

const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
const { instance } = await WebAssembly.instantiate(readFileSync(entry.replace(/\.js$/, "_bg.wasm")), {
  "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports,
});
const engine = bindings as unknown as Bindings;
engine.__wbg_set_wasm(instance.exports);

/** The SQL that takes a database from one schema source (or from nothing) to another. Empty when they agree. */
export async function schemaDiff(dialect: Dialect, from: string | undefined, to: string): Promise<string> {
  const target = (source: string | undefined): DiffTarget =>
    source === undefined
      ? { tag: "empty" }
      : { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: dialectSchema(source, dialect) }] };
  // The engine wants a connection, though a diff of two schemas reads none.
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaBetterSqlite3({ url: ":memory:" }));
  const datamodels: [string, string][] = [["schema.prisma", dialectSchema(to, dialect)]];
  const differ = await engine.SchemaEngine.new({ datamodels }, () => {}, adapter);
  const { exitCode, stdout } = await differ.diff({
    from: target(from),
    to: target(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  // Tables go into the connection's own schema, and creating one would need a further privilege.
  return exitCode === 0 ? "" : (stdout ?? "").replace(/-- CreateSchema\n.*\n+/, "");
}
