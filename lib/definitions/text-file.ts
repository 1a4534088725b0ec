import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep, win32 } from "node:path";
import { Refusal } from "./refusal.ts";
import { refuseIfTooLarge } from "./sections.ts";
import { quote } from "./suggest.ts";

/** A file's text, byte order mark included. Its size and kind are checked first: a pipe would block for ever. */
export function readTextFile(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Refusal("file_unreadable", "This is not a file.", "Name a text file.");
  refuseIfTooLarge(stats.size);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Refusal("file_unreadable", "The file is not UTF-8 text.", "Save it as UTF-8.");
  return bytes.toString();
}

/** Whether an existing path lies in a folder once the links of both are followed. */
export function liesWithin(folder: string, path: string): boolean {
  const way = relative(realpathSync.native(folder), realpathSync.native(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Joins a path from a file or a model to a skill's folder, refusing one that names a place outside it. */
export function joinWithin(folder: string, path: string): string {
  const parts = path.split(/[\\/]/);
  if (win32.isAbsolute(path) || parts.includes("..") || path.includes("\0")) throw leavesFolder(path);
  return join(folder, ...parts);
}

export function leavesFolder(path: string): Refusal {
  return new Refusal("path_escape", `${quote(path)} is outside the skill's folder.`, "Use a path inside the folder.");
}
