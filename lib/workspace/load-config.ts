import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Config, parseConfig } from "../runtime/config.ts";
import { messageOfError } from "../turn/turn-tool.ts";

const CONFIG_FILE = "muster.config.ts";

/** The file may import `musterboard`, `ai` and `zod` with no node_modules of its own: it is given the running ones. */
export async function loadConfig(dir: string): Promise<Config> {
  const file = join(dir, CONFIG_FILE);
  if (!existsSync(file)) return parseConfig({});
  const { createJiti } = await import("jiti");
  const jiti = createJiti(file, {
    fsCache: false,
    moduleCache: false,
    virtualModules: {
      musterboard: await import("../index.ts"),
      ai: await import("ai"),
      zod: await import("zod"),
      "zod/v4": await import("zod/v4"),
    },
  });
  return parseConfig(await jiti.import(file, { default: true }));
}

export function blameConfig(error: unknown): never {
  throw Object.assign(new Error(`${CONFIG_FILE}: ${messageOfError(error)}`), { code: "bad_config" });
}
