import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../lib/package-root.ts";
import { currentSchema, dialectSchema, dialects } from "../prisma/dialect-schema.ts";

const prismaCli = createRequire(import.meta.url).resolve("prisma/build/index.js");
const folder = join(packageRoot, "lib/store/generated");
mkdirSync(folder, { recursive: true });

for (const dialect of dialects) {
  const schema = join(folder, `${dialect}.prisma`);
  writeFileSync(schema, dialectSchema(currentSchema, dialect).replace("../lib/store/generated", "."));
  execFileSync(process.execPath, [prismaCli, "generate", "--no-hints", "--schema", schema], {
    stdio: ["ignore", "ignore", "inherit"],
    // Prisma downloads a schema engine that `generate` never runs, unless this names an existing file.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
  });
  rmSync(schema);
}
