import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOfError } from "../turn/turn-tool.ts";
import { CONFIG_FILE, type Config, configError, parseConfig } from "./config.ts";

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
  const exported = await jiti.import(file, { default: true }).catch((error: unknown) => {
    throw configError(messageOfError(error));
  });
  return parseConfig(exported);
}
