import { AGENT_SOURCES } from "./skill-form-schema.ts";

export const SKILL_KEYS = [
  "description",
  "argument-hint",
  "keywords",
  "disable-model-invocation",
  "allowed-tools",
  "agents",
];
export const TUNING_KEYS = ["tools", "model", "visibility"];
export const AGENT_KEYS = [...AGENT_SOURCES, ...TUNING_KEYS, "description", "context-supply", "agent-overrides"];
export const BINDING_KEYS = ["active", "allowed", "delegation", "guidance"];
export const WORKER_KEYS = "description flow model tools skills delegates takes routing fallback rounds".split(" ");

/** Keys that other products read. They are never taken for slips of ours. */
export const FOREIGN_KEYS = (
  "name license metadata compatibility version author tags color context agent hooks model mode role rules tasks " +
  "user-invocable when-to-use permission-mode disallowed-tools"
).split(" ");

/** Keys whose value is prose, whatever YAML would make of its first character. */
export const TEXT_KEYS = new Set(["description", "argument-hint", "prompt"]);

export const FAMILIAR_KEYS = new Set([...SKILL_KEYS, ...AGENT_KEYS, ...BINDING_KEYS, ...WORKER_KEYS, ...FOREIGN_KEYS]);

/** `Allowed_Tools`, `allowedTools` and `allowed tools` are all `allowed-tools`. */
export function normalKey(key: string): string {
  if (/^[a-z-]*$/.test(key)) return key;
  return key
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .replace(/[_\s]+/g, "-")
    .toLowerCase();
}
