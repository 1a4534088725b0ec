import { statSync } from "node:fs";
import { requestError } from "../access/errors.ts";
import { knownProviders, type SettingsPatch, storedSettingsSchema } from "../models/settings-schema.ts";
import { grantedPath } from "../tools/folders/granted-path.ts";
import type { GrantedFolder } from "../tools/types.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { modelProblem } from "./model-problem.ts";
import type { SettingsState, TeamSettings } from "./types.ts";

export function teamSettings(workspace: Workspace): TeamSettings {
  const { dir, settings, models, catalog, fixedBudget } = workspace;
  function isMissing({ path }: GrantedFolder): boolean {
    try {
      return !statSync(grantedPath(dir, path)).isDirectory();
    } catch {
      return true;
    }
  }

  function modelInUse(): string | undefined {
    const { id } = models.facts(undefined);
    return models.isDemo() || id === "inherit" ? undefined : id;
  }

  function state(): SettingsState {
    const view = settings.view();
    const unchosen = models.isDemo() || modelInUse() ? undefined : "Choose one. No chat can be answered until you do.";
    const missingFolders = view.folders.filter(isMissing).map(({ name }) => name);
    return {
      settings: view,
      demo: models.isDemo(),
      modelInUse: modelInUse(),
      modelProblem: view.defaultModel ? modelProblem(workspace, view.defaultModel) : unchosen,
      fixedBudget,
      tools: catalog.status(),
      missingFolders,
    };
  }

  function changeSettings(patch: SettingsPatch): SettingsState {
    // A folder that has gone since it was granted must not stop the others from being changed.
    const granted = new Set(settings.current().folders.map(({ path }) => path));
    const folders = storedSettingsSchema.shape.folders.safeParse(patch.folders).data ?? [];
    const missing = folders.find((folder) => !granted.has(folder.path) && isMissing(folder));
    if (missing)
      throw requestError(
        "bad_request",
        `There is no folder at ${missing.path} on the server. A relative path starts at ${dir}.`,
      );
    try {
      settings.update(patch);
    } catch (error) {
      const { code, syscall, message } = error as NodeJS.ErrnoException;
      throw code === "bad_settings" || syscall ? requestError("bad_request", message) : error;
    }
    return state();
  }

  /** A provider's own default is no use at another address, where that model may not exist. */
  function lacksDefault(provider: string): boolean {
    const { defaultModel, providers } = settings.current();
    const guessed = modelInUse() === `${provider}/${knownProviders.get(provider)?.model}`;
    return !defaultModel && (!modelInUse() || (guessed && providers[provider]?.baseUrl !== undefined));
  }

  return {
    settings: state,
    changeSettings,
    listModels: (provider) => models.listModels(provider),
    async testProvider(provider) {
      const test = await models.testProvider(provider);
      if (test.ok && lacksDefault(provider)) changeSettings({ defaultModel: test.model });
      return test;
    },
  };
}
