import { join, resolve } from "node:path";
import type { Known } from "../definitions/known.ts";
import { type DefinitionsWatcher, watchDefinitions } from "../definitions/watch.ts";
import { createDemoModels } from "../demo/demo-models.ts";
import { type ConnectedModels, createModels } from "../models/models.ts";
import { openSettings, type SettingsStore } from "../models/settings.ts";
import type { Config } from "../runtime/config.ts";
import type { Environment } from "../runtime/environment.ts";
import { type Wiring, wire } from "../runtime/wiring.ts";
import { createCatalog, type LiveCatalog } from "../tools/catalog.ts";
import { blameConfig, loadConfig } from "./load-config.ts";

export type Workspace = Environment & {
  dir: string;
  dataDir: string;
  definitions: DefinitionsWatcher;
  settings: SettingsStore;
  models: ConnectedModels;
  catalog: LiveCatalog;
  /** The parts of the budget that muster.config.ts fixes, which the settings page cannot change. */
  fixedBudget: NonNullable<Config["limits"]["budget"]>;
  close(): Promise<void>;
};

/** Reads a workspace folder: its config, settings, skills, workers and tools. `config` stands in for the file. */
export async function openWorkspace(options: {
  dir: string;
  env: NodeJS.ProcessEnv;
  config?: Config;
}): Promise<Workspace> {
  const dir = resolve(options.dir);
  const dataDir = join(dir, ".muster");
  const { config, wiring } = await loadWiring(dir, options.config);
  const settings = openSettings({ dataDir, env: options.env });
  const catalog = createCatalog({ workspaceDir: dir, settings: settings.current, custom: wiring.custom });
  // The tools of an MCP server are known once it has started.
  const known: Known = {
    ...wiring.known,
    tools: (key) => wiring.known.tools(key) || (key.includes("__") && catalog.current().has(key)),
  };
  const definitions = watchDefinitions(dir, known);
  const demo = createDemoModels(Number(options.env.MUSTER_DEMO_PACE ?? 1));
  const fixedBudget = config.limits.budget ?? {};
  return {
    ...wiring,
    known,
    dir,
    dataDir,
    settings,
    catalog,
    definitions,
    fixedBudget,
    models: createModels({ settings: settings.current, demo, models: config.models }),
    budget: () => ({ ...settings.current().budget, ...fixedBudget }),
    async close() {
      definitions.close();
      await catalog.close();
    },
  };
}

/** The workspace's config and what it adds to the engine. An error names the file. */
async function loadWiring(dir: string, given?: Config): Promise<{ config: Config; wiring: Wiring }> {
  try {
    const config = given ?? (await loadConfig(dir));
    return { config, wiring: wire(config) };
  } catch (error) {
    return blameConfig(error);
  }
}
