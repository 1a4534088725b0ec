import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { packageRoot } from "../package-root.ts";
import { fileNamed, listFolder, walkFolders } from "./find-files.ts";

/** Whether the folder has a `workforce/`. Skills alone leave nobody to talk to. */
export function hasWorkspace(dir: string): boolean {
  return existsSync(join(dir, "workforce", sep));
}

/** Copies in the starter's files that are missing, and returns their paths from `dir`. */
export function writeStarter(dir: string): string[] {
  const written: string[] = [];
  for (const top of ["skills", "workforce"]) {
    walkFolders(join(packageRoot, top), (folder, { files }) => {
      for (const name of files) {
        const path = relative(packageRoot, join(folder, name));
        const target = join(dir, path);
        if (fileNamed(listFolder(dirname(target)), name)) continue;
        mkdirSync(dirname(target), { recursive: true });
        // Not copyFile: the files of a read-only install would stay read-only.
        writeFileSync(target, readFileSync(join(folder, name)), { flag: "wx" });
        written.push(path.replaceAll(sep, "/"));
      }
      return true;
    });
  }
  return written;
}
