import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { setApp } from "./app.ts";
import { frontDoor } from "./front-door.ts";
import { checkPublicUrl, listen } from "./listen.ts";
import type { OpenApp } from "./open-app.ts";
import { type NextHandler, openNext } from "./open-next.ts";
import { findServer, forgetServer, recordServer } from "./server-record.ts";

export type ServerOptions = {
  dir: string;
  env: NodeJS.ProcessEnv;
  host: string;
  port: number;
  publicUrl?: string;
  /** Runs once the port is ours, before the workspace is read. */
  prepare(): void;
};
export type RunningServer = { app: OpenApp; url: URL; close(): Promise<void> };

const DRAIN_MS = 2000;
/** Longer than a proxy keeps an idle connection, so that it never reuses one that we are closing. */
const KEEP_ALIVE_MS = 75_000;
/** Run from source, the server compiles pages on demand. */
const dev = import.meta.url.endsWith(".ts");

/** Takes the port first, so that a clash is reported at once. Requests that arrive early wait until all is ready. */
export async function startServer({
  dir,
  env,
  host,
  port,
  prepare,
  ...options
}: ServerOptions): Promise<RunningServer> {
  const publicUrl = checkPublicUrl(host, options.publicUrl);
  let becomeReady: (door: NextHandler) => void = () => {};
  const ready = new Promise<NextHandler>((resolve) => {
    becomeReady = resolve;
  });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, async (request, response) => {
    await (await ready)(request, response);
  });

  try {
    const url = await listen(server, host, port);
    const site = { url: publicUrl ?? url, isPublic: publicUrl !== undefined };
    prepare();
    const [app, next] = await Promise.all([
      import("./open-app.ts").then(({ openApp }) => openApp({ dir, env, site })),
      openNext(server, url, dev),
    ]);
    const { dataDir } = app.workspace;
    setApp(app);
    await recordServer(dataDir, url.origin).catch((err) => app.log.warn({ err }, "Could not record the server's URL"));
    app.recover().catch((err) => app.log.error({ err }, "Could not take up unfinished work"));
    becomeReady(frontDoor(app, next, dev));
    return {
      app,
      url,
      async close() {
        const closed = new Promise((resolve) => server.close(resolve));
        const sweep = setInterval(() => server.closeIdleConnections(), 10);
        await forgetServer(dataDir);
        await app.close(Promise.race([closed, delay(DRAIN_MS)]));
        clearInterval(sweep);
      },
    };
  } catch (error) {
    const other = await findServer(join(dir, ".muster"));
    if (!other) throw error;
    const already = `This workspace is already being served at ${other.url} by process ${other.pid}.`;
    throw new Error(`${(error as Error).message}\n${already}`);
  }
}
