import type { Definitions } from "../definitions/types.ts";
import { createModels } from "../models/models.ts";
import { applyEnvironment } from "../models/settings-environment.ts";
import { storedSettingsSchema } from "../models/settings-schema.ts";
import type { Config } from "../runtime/config.ts";
import type { Environment } from "../runtime/environment.ts";
import { wire } from "../runtime/wiring.ts";

const NO_FILES: Definitions = { workers: new Map(), skillsOf: () => new Map(), reports: [] };

/** An environment made of code alone: the caller's tools, and models from the config and from the process's variables. */
export function libraryEnvironment(
  config: Config,
  define: (known: Environment["known"]) => Definitions = () => NO_FILES,
): Environment {
  const { custom, ...wiring } = wire(config);
  const catalog = new Map(Object.entries(custom));
  const known = { ...wiring.known, tools: (key: string) => catalog.has(key) };
  const definitions = define(known);
  const { settings } = applyEnvironment(storedSettingsSchema.parse({}), process.env);
  return {
    ...wiring,
    known,
    definitions: { current: () => definitions, reload: () => definitions },
    catalog: { current: () => catalog },
    models: createModels({ settings: () => settings, models: config.models }),
    budget: () => ({ ...settings.budget, ...config.limits.budget }),
  };
}
