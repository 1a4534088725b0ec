import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { checkFilePath } from "../file-path.ts";
import type { GrantedFolder } from "../types.ts";
import { isHidden, type Rules, rulesInside, rulesOfRoot } from "./visibility.ts";

/** `path` is what a model sees, starting with the folder's name. `real` is on disk, and never shown. */
export type Entry = { path: string; real: string; isDirectory: boolean; rules: Rules };

/** Finds a model's path on disk. Both the path as given and where its symlinks lead must be inside and visible. */
export function locate(folders: GrantedFolder[], given: string): Entry & { stats: Stats } {
  const checked = checkFilePath(given);
  if (!checked.ok) throw new Error(checked.error);
  const { path } = checked;
  const folder = folders.find(({ name }) => `${path}/`.startsWith(`${name.trim().normalize("NFC")}/`));
  if (!folder) {
    throw new Error(
      `unknown_folder: a path starts with the name of a folder: ${folders.map(({ name }) => name).join(", ")}.`,
    );
  }
  if (!existsSync(folder.path)) throw new Error(`folder_missing: the folder ${folder.name} is no longer on disk.`);
  const root = realpathSync.native(folder.path);
  const parts = path.split("/").slice(folder.name.split("/").length);
  // One answer for what is missing, ignored, secret or outside, so that none can be told from another.
  const notFound = new Error(
    `file_not_found: ${path} does not exist, or is kept out: ignored and secret files, and links that leave the folder.`,
  );
  const spelled = [parts, parts.map((part) => part.normalize("NFD"))].find((form) => existsSync(join(root, ...form)));
  if (!spelled) throw notFound;
  const real = realpathSync.native(join(root, ...spelled));
  const inside = relative(root, real);
  const realParts = inside.split(sep).filter(Boolean);
  if (realParts[0] === ".." || isAbsolute(inside)) throw notFound;
  const stats = statSync(real);
  const isDirectory = stats.isDirectory();
  const rules = descend(root, realParts, isDirectory);
  if (!rules || !descend(root, spelled, isDirectory) || !(isDirectory || stats.isFile())) throw notFound;
  return { path, real, isDirectory, rules, stats };
}

/** The rules that apply at the end of a path, or nothing if a step of it is hidden. */
function descend(root: string, parts: string[], endsInDirectory: boolean): Rules | undefined {
  let rules = rulesOfRoot(root);
  let directory = root;
  for (const [i, name] of parts.entries()) {
    if (isHidden(directory, name, endsInDirectory || i < parts.length - 1, rules)) return undefined;
    directory = join(directory, name);
    rules = rulesInside(directory, rules);
  }
  return rules;
}

/** The visible entries of a directory, by name. Symlinks are left out, so a walk can neither leave nor loop. */
export function entriesOf({ path, real, rules }: Entry): Entry[] {
  return readdirSync(real, { withFileTypes: true })
    .filter(
      (entry) => (entry.isFile() || entry.isDirectory()) && !isHidden(real, entry.name, entry.isDirectory(), rules),
    )
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((entry) => {
      const [child, isDirectory] = [join(real, entry.name), entry.isDirectory()];
      return {
        path: `${path}/${entry.name}`,
        real: child,
        isDirectory,
        rules: isDirectory ? rulesInside(child, rules) : rules,
      };
    });
}

/** With no path, every granted folder. */
export function startingPoints(folders: GrantedFolder[], path: string | undefined): Entry[] {
  const isTop = path === undefined || /^\s*\.?\/?\s*$/.test(path);
  return isTop ? folders.map(({ name }) => locate(folders, name)) : [locate(folders, path)];
}

/** The system's own message would show where the folder lies on disk. */
export function reasonOf(error: unknown, path: string): string {
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  return syscall ? `read_failed: ${path} could not be read (${code}).` : message;
}
