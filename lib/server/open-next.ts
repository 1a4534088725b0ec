import { readFile } from "node:fs/promises";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { NextServerOptions, RequestHandler } from "next/dist/server/next.js";
import { packageRoot } from "../package-root.ts";

export type NextHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
type CreateNext = (options: NextServerOptions & { httpServer: Server }) => {
  prepare(): Promise<void>;
  getRequestHandler(): RequestHandler;
};

const require = createRequire(import.meta.url);

/** Next, served from the package's own build. `url` is where this process listens. */
export async function openNext(httpServer: Server, url: URL, dev: boolean): Promise<NextHandler> {
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Next calls itself to render the page that an action redirects to.
    __NEXT_PRIVATE_ORIGIN: url.origin,
  });
  if (!dev) await loadBuiltConfig();
  const createNext: CreateNext = require("next");
  const next = createNext({ dev, dir: packageRoot, httpServer, hostname: url.hostname, port: Number(url.port || 80) });
  await next.prepare();
  return next.getRequestHandler();
}

/** As Next's own standalone server does: given the built configuration, it loads no compiler to read next.config.ts. */
async function loadBuiltConfig(): Promise<void> {
  const path = join(packageRoot, process.env.MUSTER_NEXT_DIR || ".next", "required-server-files.json");
  const text = await readFile(path, "utf8").catch(() => {
    throw new Error(`The web app is not built: ${path} is missing. Run \`npm run build\`.`);
  });
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(JSON.parse(text).config);
  // Next prints a timing unless it finds the configuration already loaded.
  await require("next/dist/server/config").default("phase-production-server", packageRoot);
}
