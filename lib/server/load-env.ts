import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

/** Adds the workspace's `.env` to the environment, which wins. The copy returned is safe from what Next sets later. */
export function loadEnv(dir: string): NodeJS.ProcessEnv {
  const path = join(dir, ".env");
  const values = existsSync(path) ? parseEnv(new TextDecoder().decode(readFileSync(path))) : {};
  for (const [name, value] of Object.entries(values)) process.env[name] ??= value;
  return { ...process.env };
}
