// Builds the CLI into dist/ and the web app into .next/. With --if-stale, only when a source file has changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BIN = "dist/cli/main.js";
const SOURCE_FOLDERS = ["app", "components", "lib", "prisma", "public"];
const stampPath = join(process.env.MUSTER_NEXT_DIR || ".next", "sources.sha256");

const stamp = hashSources();
const isFresh = existsSync(BIN) && existsSync(stampPath) && readFileSync(stampPath, "utf8") === stamp;
if (!isFresh || !process.argv.includes("--if-stale")) {
  run("npm run --silent generate");
  run("tsc -p tsconfig.build.json --noCheck");
  chmodSync(BIN, 0o755);
  run("next build");
  writeFileSync(stampPath, stamp);
}

function hashSources(): string {
  const nested = SOURCE_FOLDERS.filter(existsSync).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  const settings = readdirSync(".").filter((name) =>
    /^(package|tsconfig|next\.config|postcss|instrumentation)/.test(name),
  );
  const hash = createHash("sha256");
  for (const path of [...nested, ...settings].sort()) {
    if (/\.test\.|[/\\]generated[/\\]|\.tsbuildinfo$/.test(path) || !statSync(path).isFile()) continue;
    hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

function run(command: string): void {
  const env = { ...process.env, NODE_ENV: "production" as const, NEXT_TELEMETRY_DISABLED: "1" };
  const { status } = spawnSync(command, { shell: true, stdio: "inherit", env });
  if (status !== 0) process.exit(status ?? 1);
}
