import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { migrationsFolder } from "../lib/store/migrate.ts";
import { currentSchema, dialects } from "../prisma/dialect-schema.ts";
import { schemaDiff } from "../prisma/schema-diff.ts";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { squash: { type: "boolean" } } });
const [name] = positionals;
if (!name || !/^[\w-]+$/.test(name)) {
  console.error("Usage: npm run migration NAME");
  console.error("       npm run migration NAME -- --squash   replaces every migration; existing databases are refused");
  process.exit(1);
}

/** The schema as the committed migrations leave it. */
const snapshot = join(migrationsFolder, "migrated.prisma");
const before = values.squash ? undefined : readFileSync(snapshot, "utf8");
const scripts = new Map<string, string>();
for (const dialect of dialects) scripts.set(dialect, await schemaDiff(dialect, before, currentSchema));

if ([...scripts.values()].some(Boolean)) {
  if (values.squash) rmSync(migrationsFolder, { recursive: true, force: true });
  const folder = join(migrationsFolder, `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`);
  mkdirSync(folder, { recursive: true });
  for (const [dialect, script] of scripts) writeFileSync(join(folder, `${dialect}.sql`), script);
  writeFileSync(snapshot, currentSchema);
  console.log(`Wrote ${folder}. Read the SQL before you commit it.`);
} else {
  console.log("The migrations already match the schema.");
}
