import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { MAX_FOLDER_DEPTH } from "./limits.ts";

export type Listing = { files: string[]; folders: string[] };

export const SKIPPED_FOLDERS = new Set([".git", ".muster", "node_modules", "__MACOSX"]);

/** A folder's names in order, with links followed. A folder that is missing or closed to us is empty. */
export function listFolder(folder: string): Listing {
  const listing: Listing = { files: [], folders: [] };
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const isLink = entry.isSymbolicLink() && existsSync(join(folder, entry.name));
      const isFolder = (isLink ? statSync(join(folder, entry.name)) : entry).isDirectory();
      if (!SKIPPED_FOLDERS.has(entry.name)) listing[isFolder ? "folders" : "files"].push(entry.name);
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
  }
  return { files: listing.files.sort(), folders: listing.folders.sort() };
}

/** The file of that name in any case; capitals sort first, and so win. */
export function fileNamed({ files }: Listing, name: string): string | undefined {
  return files.find((file) => file.toLowerCase() === name.toLowerCase());
}

/** Visits folders, shallowest first, going on below those for which `visit` answers true. Links cannot make it loop. */
export function walkFolders(root: string, visit: (folder: string, listing: Listing) => boolean): void {
  const entered = new Set<string>();
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    const listing = listFolder(folder);
    if (!visit(folder, listing) || !listing.folders.length || depth === MAX_FOLDER_DEPTH) continue;
    const real = realpathSync.native(folder);
    if (entered.has(real)) continue;
    entered.add(real);
    for (const name of listing.folders) queue.push({ folder: join(folder, name), depth: depth + 1 });
  }
}

/** The skills under a folder, which may group them in folders of its own. All that is in a skill's folder is that skill's. */
export function findSkills(root: string): { name: string; file: string }[] {
  const skills: { name: string; file: string }[] = [];
  walkFolders(root, (folder, listing) => {
    const file = fileNamed(listing, "SKILL.md");
    if (file) skills.push({ name: basename(folder).normalize(), file: join(folder, file) });
    return !file || folder === root;
  });
  return skills;
}
