import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { applyEnvironment, type Environment, type SettingsInForce, settingsError } from "./settings-environment.ts";
import { applyPatch, describeIssues } from "./settings-patch.ts";
import {
  isConnected,
  knownProviders,
  providerLabel,
  type Settings,
  type SettingsPatch,
  type SettingsView,
  type StoredSettings,
  storedSettingsSchema,
} from "./settings-schema.ts";

export type SettingsStore = {
  /** The same object until the settings change. Costs one `stat`. */
  current(): Settings;
  /** Checks the patch, which may come straight from a request. Throws `bad_settings` and changes nothing if it is bad. */
  update(patch: SettingsPatch): SettingsView;
  view(): SettingsView;
};

/** Throws `bad_settings` if the file or a variable is unusable: running on defaults could overspend. */
export function openSettings({ dataDir, env }: { dataDir: string; env: Environment }): SettingsStore {
  const file = join(dataDir, "settings.json");
  let version = versionOf(file);
  let stored = readSettings(file, version);
  let inForce = applyEnvironment(stored, env);
  let problem: string | undefined;

  function refresh(): SettingsInForce {
    try {
      const found = versionOf(file);
      if (found === version) return inForce;
      version = found;
      stored = readSettings(file, version);
      inForce = applyEnvironment(stored, env);
      problem = undefined;
    } catch (error) {
      problem = (error as Error).message;
    }
    return inForce;
  }

  const view = (): SettingsView => ({ ...viewOf(refresh()), problem });
  return {
    current: () => refresh().settings,
    view,
    update(patch) {
      const { settings } = refresh();
      if (problem) throw settingsError(problem);
      const next = applyPatch(stored, settings, patch);
      mkdirSync(dataDir, { recursive: true, mode: 0o700 });
      writeFileAtomic.sync(file, `${JSON.stringify(next, null, 2)}\n`, { mode: 0o600 });
      return view();
    },
  };
}

function versionOf(file: string): string | undefined {
  const stat = statSync(file, { throwIfNoEntry: false });
  return stat && `${stat.ino} ${stat.size} ${stat.ctimeMs}`;
}

function readSettings(file: string, version: string | undefined): StoredSettings {
  const damaged = (why: string): Error => settingsError(`${file} is damaged (${why}). Fix it or move it away.`);
  const text = version ? new TextDecoder().decode(readFileSync(file)) : "";
  let json: unknown;
  try {
    json = text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    // The parser's own message quotes the file, which holds keys.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    throw damaged(`not valid JSON${position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : ""}`);
  }
  const parsed = storedSettingsSchema.safeParse(json);
  if (!parsed.success) throw damaged(describeIssues(parsed.error));
  return parsed.data;
}

function viewOf({ settings, fixed }: SettingsInForce): SettingsView {
  const { providers, search, ...rest } = settings;
  return {
    ...rest,
    fixed,
    search: search && withoutKey(search),
    providers: [...new Set([...knownProviders.keys(), ...Object.keys(providers)])].map((name) => ({
      ...withoutKey(providers[name] ?? {}),
      name,
      label: providerLabel(name),
      connected: isConnected(name, providers[name]),
    })),
  };
}

function withoutKey<T extends { apiKey?: string }>({ apiKey, ...rest }: T): Omit<T, "apiKey"> & { hasKey: boolean } {
  return { ...rest, hasKey: apiKey !== undefined };
}
