import type { Workspace } from "../workspace/workspace.ts";

/** Why a call to this model would fail for want of a provider. A name that leads to another model is taken on trust. */
export function modelProblem({ models, settings }: Workspace, model: string): string | undefined {
  if (model === "inherit" || models.isDemo() || models.facts(model).id !== model) return undefined;
  const [, prefix] = /^([^/]+)\/./.exec(model.toLowerCase()) ?? [];
  if (!prefix) return `${model} is neither an alias nor written as provider/model.`;
  const connected = settings.view().providers.some(({ name, connected }) => connected && name === prefix);
  return connected ? undefined : `No provider named ${prefix} is connected.`;
}
