import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import { type McpServer, startMcpServer } from "./mcp-server.ts";
import { readMcpConfig } from "./read-mcp-config.ts";

const READY_MS = 10_000;

type McpServers = { all(): McpServer[]; ready: Promise<void>; close(): Promise<void> };

/** Runs the servers of a workspace's `.mcp.json`, and follows edits to it. An unchanged server is left running. */
export function startMcpServers(workspaceDir: string, onChange: () => void): McpServers {
  const path = join(workspaceDir, ".mcp.json");
  let running = new Map<string, McpServer>();
  let closed = false;
  let syncing = Promise.resolve();

  async function sync(): Promise<void> {
    const configs = closed ? [] : await readMcpConfig(path, process.env);
    const before = running;
    running = new Map(
      configs.map((config) => {
        const key = JSON.stringify(config);
        return [key, before.get(key) ?? startMcpServer(config, workspaceDir, onChange)];
      }),
    );
    const gone = [...before].filter(([key]) => !running.has(key)).map(([, server]) => server);
    if (gone.some((server) => server.tools().size > 0)) onChange();
    await Promise.allSettled(gone.map((server) => server.close()));
  }
  const queueSync = (): Promise<void> => (syncing = syncing.then(sync));

  // Watching by stat works for a file that does not exist yet, is replaced by a rename, or lies on a shared disk.
  watchFile(path, { persistent: false, interval: 500 }, queueSync);
  const ready = new Promise<void>((resolve) => {
    setTimeout(resolve, READY_MS).unref();
    queueSync()
      .then(() => Promise.allSettled([...running.values()].map(({ tried }) => tried)))
      .then(() => resolve());
  });

  return {
    all: () => [...running.values()],
    ready,
    close() {
      closed = true;
      unwatchFile(path, queueSync);
      return queueSync();
    },
  };
}
