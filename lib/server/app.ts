import type { Logger } from "pino";
import type { Access } from "../access/types.ts";
import type { StoredFile } from "../journal/records.ts";
import type { Runtime } from "../runtime/types.ts";
import type { Store } from "../store/types.ts";
import type { Team } from "../team/types.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Everything that a route, page or action reaches. This file imports only types, so Next bundles none of it. */
export type App = {
  workspace: Workspace;
  store: Store;
  runtime: Runtime;
  access: Access;
  team: Team;
  log: Logger;
  /** Aborts when the app starts to shut down. */
  closing: AbortSignal;
  /** A file's text, as a worker would read it. */
  readDocument(file: StoredFile, bytes: Uint8Array): Promise<string>;
};

const holder = globalThis as { musterboardApp?: App };

export function setApp(app: App): void {
  holder.musterboardApp = app;
}

export function getApp(): App {
  if (!holder.musterboardApp) throw new Error("Start Musterboard with `muster serve`: Next alone has no engine.");
  return holder.musterboardApp;
}
