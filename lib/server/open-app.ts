import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { openAccess } from "../access/open-access.ts";
import { createOwnerToken, findOwnerToken } from "../access/owner.ts";
import type { Site } from "../access/types.ts";
import { createRuntime } from "../runtime/runtime.ts";
import type { Runtime } from "../runtime/types.ts";
import { openStore } from "../store/open-store.ts";
import { createTeam } from "../team/team.ts";
import { openTracing } from "../tracing/open-tracing.ts";
import { openWorkspace } from "../workspace/workspace.ts";
import type { App } from "./app.ts";
import { createLog } from "./log.ts";
import { readDocumentText } from "./read-document-text.ts";

export type OpenApp = App & {
  /** Takes up the work that the last process left unfinished. */
  recover(): Promise<void>;
  /** Ends streams at once, waits for `draining`, then closes the engine and the store. */
  close(draining?: Promise<unknown>): Promise<void>;
};

const NO_SITE: Site = { url: new URL("http://127.0.0.1"), isPublic: false };

/** The engine on one workspace, with no HTTP. `env` comes from `loadEnv`. */
export async function openApp(options: { dir: string; env: NodeJS.ProcessEnv; site?: Site }): Promise<OpenApp> {
  const { dir, env, site = NO_SITE } = options;
  const workspace = await openWorkspace({ dir, env });
  const { dataDir } = workspace;
  const store = await openStore({ dataDir, databaseUrl: env.DATABASE_URL || undefined }).catch(async (error) => {
    await workspace.close();
    throw error;
  });
  const ownerToken = (await findOwnerToken(dataDir, env)) ?? (await createOwnerToken(dataDir));
  const log = createLog(env.MUSTER_LOG_LEVEL, (line) =>
    workspace.models.redact(line).replaceAll(ownerToken, "[token]"),
  );
  const access = openAccess({ store, ownerToken, site, log });
  const place = env.DATABASE_URL
    ? await (await import("../cluster/cluster.ts")).joinCluster(env.DATABASE_URL, log)
    : undefined;
  const { observe, flush } = await openTracing(env, log);
  const runtime = createRuntime({ workspace, store, log, place, observe, monthlyCapOf: access.monthlyCapOf });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  return {
    workspace,
    store,
    access,
    log,
    runtime: outsideRequests(commandsAfter(workspace.catalog.ready, runtime)),
    team: outsideRequests(createTeam({ workspace, store, runtime })),
    closing: closing.signal,
    readDocument: readDocumentText,
    async recover() {
      await workspace.catalog.ready;
      if (!closing.signal.aborted) await runtime.recover();
    },
    async close(draining) {
      closing.abort();
      await draining;
      await runtime.close();
      await Promise.all([workspace.close(), store.close(), flush()]);
    },
  };
}

/** Whatever can start or resume a turn waits, so that the turn has the tools of the MCP servers. Reads do not. */
function commandsAfter(ready: Promise<void>, runtime: Runtime): Runtime {
  return {
    ...runtime,
    createSession: (request) => ready.then(() => runtime.createSession(request)),
    act: (command) => ready.then(() => runtime.act(command)),
    attach: (caller, path, bytes) => ready.then(() => runtime.attach(caller, path, bytes)),
  };
}

/**
 * Work outlives the request that starts it. Run in that request's async context, it would keep the request in memory,
 * and Next would route its `fetch` calls through the page cache.
 */
function outsideRequests<Service extends object>(service: Service): Service {
  const atStartUp = AsyncLocalStorage.snapshot();
  return new Proxy(service, {
    get(target, key) {
      const member = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      return (...inputs: unknown[]) => atStartUp(() => member.apply(target, inputs));
    },
  });
}
