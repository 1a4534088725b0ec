import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { joinCluster } from "../../lib/cluster/cluster.ts";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { type MusterConfig, parseConfig } from "../../lib/runtime/config.ts";
import { createRuntime } from "../../lib/runtime/runtime.ts";
import { snapshotWhen } from "../../lib/runtime/settled.ts";
import { openStore } from "../../lib/store/open-store.ts";
import { openWorkspace } from "../../lib/workspace/workspace.ts";
import { type ModelScript, startModelServer } from "./model-server.ts";

export type EngineOptions = {
  /** The workspace, by path. */
  files?: Record<string, string>;
  /** With none, the demo model answers. */
  script?: ModelScript;
  config?: MusterConfig;
  env?: Record<string, string>;
  databaseUrl?: string;
  /** Takes up no unfinished work, as `muster run` does. */
  guest?: boolean;
  /** Runs on the workspace folder before the engine first opens it. */
  prepare?: (dir: string) => Promise<unknown>;
  monthlyCapOf?: (ownerId: string) => Promise<number | undefined>;
};

export function writeFiles(dir: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

/** The real runtime on a real database and workspace, with a scripted model over HTTP. It closes with the test. */
export async function startEngine(options: EngineOptions) {
  const { files = {}, script, config, env, monthlyCapOf, databaseUrl, guest } = options;
  const dir = mkdtempSync(join(tmpdir(), "engine-"));
  writeFiles(dir, files);
  await options.prepare?.(dir);
  const model = await startModelServer(script ?? (() => ({ text: "unused" })));
  const errors: unknown[] = [];
  const log = { debug() {}, warn() {}, error: (fields: object) => errors.push(fields) };

  async function boot() {
    const variables = { MUSTER_DEMO_PACE: "0", ...(script && { OPENAI_BASE_URL: model.url }), ...env };
    const workspace = await openWorkspace({ dir, env: variables, config: config && parseConfig(config) });
    const store = await openStore({ dataDir: workspace.dataDir, databaseUrl });
    const place = databaseUrl ? await joinCluster(databaseUrl, log) : undefined;
    const runtime = createRuntime({ workspace, store, monthlyCapOf, log, place });
    if (!guest) await runtime.recover();
    return { workspace, store, runtime };
  }
  let node = await boot();
  async function shutDown() {
    await node.runtime.close();
    await Promise.all([node.store.close(), node.workspace.close()]);
  }
  onTestFinished(async () => {
    await shutDown();
    await model.close();
    rmSync(dir, { recursive: true });
    expect(errors).toEqual([]);
  });

  function session(id: string, ownerId = "owner") {
    const caller = { ownerId, sessionId: id };
    const snapshot = () => node.runtime.snapshot(caller);
    const act = (name: string, input: unknown = {}, idempotencyKey?: string) =>
      node.runtime.act({ ...caller, name, input, idempotencyKey });
    /** The first snapshot that passes, looked for after each commit. */
    async function until(passes: (snapshot: Snapshot) => unknown): Promise<Snapshot> {
      const latest = await snapshotWhen(node.runtime, caller, passes, AbortSignal.timeout(30_000));
      if (passes(latest)) return latest;
      throw new Error(`The session never got there:\n${JSON.stringify(latest, null, 1).slice(0, 6000)}`);
    }
    const settled = () => until(({ status }) => status !== "working");
    return {
      id,
      caller,
      snapshot,
      act,
      until,
      settled,
      tasks: async () => (await snapshot()).boards.flatMap((board) => board.tasks),
      events: () => node.runtime.events(caller, 0),
      /** Sends a message and waits until nothing more happens by itself. */
      async say(message: string, more = {}) {
        expect(await act("run", { message, ...more })).toEqual({ ok: true });
        return settled();
      },
    };
  }

  return {
    dir,
    model,
    session,
    errors,
    get node() {
      return node;
    },
    write: (more: Record<string, string>) => writeFiles(dir, more),
    async chat(worker?: string, ownerId = "owner") {
      return session((await node.runtime.createSession({ ownerId, worker })).id, ownerId);
    },
    /** Cuts off whatever is under way, and starts again from the database. */
    async restart() {
      await shutDown();
      node = await boot();
    },
  };
}
