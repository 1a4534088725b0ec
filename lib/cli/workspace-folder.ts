import { resolve } from "node:path";
import { hasWorkspace } from "../definitions/starter.ts";

export type WorkspaceOptions = { dir: string };

/** The absolute path. Refusing any other folder keeps a stray command from leaving a `.muster/` behind. */
export function requireWorkspace(given: string): string {
  const dir = resolve(given);
  if (hasWorkspace(dir)) return dir;
  throw new Error(`There is no workspace in ${dir}. Run \`muster init\` to write one, or name another with --dir.`);
}
