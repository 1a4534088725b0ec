import { homedir } from "node:os";
import { resolve } from "node:path";

/** Where a granted folder lies on disk. `~` is the home folder, and a relative path starts at the workspace. */
export function grantedPath(workspaceDir: string, path: string): string {
  return resolve(workspaceDir, path.replace(/^~(?=\/|$)/, homedir));
}
