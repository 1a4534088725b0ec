import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type Address, addressSchema, type Place } from "./address-schema.ts";
import { fileNamed, findSkills, listFolder } from "./find-files.ts";
import { groupFolder, workerFolder } from "./locations.ts";
import { Refusal } from "./refusal.ts";
import { refuseIfTooLarge } from "./sections.ts";
import { quote } from "./suggest.ts";
import { joinWithin, leavesFolder, liesWithin, readTextFile } from "./text-file.ts";
import type { FileReport } from "./types.ts";

/** `path` is from the workspace. `version` changes whenever the text does. */
export type DefinitionFile = { path: string; source: string; version: string };

function holderOf(place: Place): string {
  if (typeof place === "string") return place === "org" ? groupFolder(undefined) : "";
  return "team" in place ? groupFolder(place.team) : workerFolder(place.worker);
}

/** The address of a file in `Definitions.reports`. */
export function addressOf({ kind, name, path }: FileReport): Address | undefined {
  if (kind === "team") return { kind, name };
  if (kind !== "skill") return kind === "worker" ? { kind, id: name } : undefined;
  const [inWorkforce, team, worker] = /^workforce\/(?:org|teams\/([^/]+))\/(?:workers\/([^/]+)\/)?/.exec(path) ?? [];
  if (worker) return { kind, name, place: { worker: team ? `${team}.${worker}` : worker } };
  return { kind, name, place: team ? { team } : inWorkforce ? "org" : "workspace" };
}

/** Where the file is, or would be. */
function locate(dir: string, unchecked: Address): string {
  const { data: address, error } = addressSchema.safeParse(unchecked);
  if (!address) throw new Refusal("invalid_name", "That is not a valid name.", error.issues[0]?.message ?? "");
  if (address.kind === "worker") {
    const folder = resolve(dir, workerFolder(address.id));
    return join(folder, fileNamed(listFolder(folder), "WORKER.md") ?? "WORKER.md");
  }
  if (address.kind === "team") {
    const folder = resolve(dir, groupFolder(address.name));
    return join(folder, fileNamed(listFolder(folder), "TEAM.md") ?? "TEAM.md");
  }
  const skills = resolve(dir, holderOf(address.place), "skills");
  const skill = findSkills(skills).find(({ name }) => name === address.name)?.file;
  if (address.kind === "skill") return skill ?? join(skills, address.name, "SKILL.md");
  if (!skill) throw new Refusal("file_not_found", `There is no skill ${quote(address.name)}.`, "Create it first.");
  const file = joinWithin(dirname(skill), address.file);
  if (!leadsInto(dirname(skill), file)) throw leavesFolder(address.file);
  return file;
}

/** Whether a file lies in a folder, or would once it is written. */
function leadsInto(folder: string, file: string): boolean {
  let nearest = file;
  while (!lstatSync(nearest, { throwIfNoEntry: false })) nearest = dirname(nearest);
  return existsSync(nearest) && liesWithin(folder, nearest);
}

/** A linked folder loads like any other, but nothing is read for editing, written or removed beyond the workspace. */
function confined(dir: string, address: Address): string {
  const file = locate(dir, address);
  if (leadsInto(dir, file)) return file;
  const message = `${relative(dir, file)} is linked to a place outside the workspace.`;
  throw new Refusal("path_escape", message, "Edit it there, or copy it in with muster import.");
}

function described(dir: string, file: string, source: string): DefinitionFile {
  const version = createHash("sha256").update(source).digest("base64url");
  return { path: relative(dir, file).replaceAll(sep, "/"), source, version };
}

const readIfThere = (dir: string, file: string): DefinitionFile | undefined =>
  existsSync(file) ? described(dir, file, readTextFile(file)) : undefined;

function atVersion(dir: string, address: Address, version: string | undefined): string {
  const file = confined(dir, address);
  const current = readIfThere(dir, file);
  if (current?.version === version) return file;
  const path = relative(dir, file);
  if (version === undefined) throw new Refusal("file_conflict", `${path} already exists.`, "Choose another name.");
  const message = `${path} was ${current ? "changed" : "removed"} since it was opened.`;
  throw new Refusal("file_conflict", message, "Open it again, and make your change there.");
}

/** Where the file is or would be, from the workspace. */
export function pathOf(dir: string, address: Address): string {
  return relative(dir, locate(dir, address)).replaceAll(sep, "/");
}

/** Undefined if there is no such file. These functions throw errors that carry a `RefusalCode` as `code`. */
export function readDefinitionFile(dir: string, address: Address): DefinitionFile | undefined {
  return readIfThere(dir, confined(dir, address));
}

/**
 * Replaces the file whole or not at all, if it is still at `version`; with no version, if there is no such file.
 * It is synchronous so that two saves cannot both pass the check.
 */
export function saveDefinitionFile(dir: string, address: Address, source: string, version?: string): DefinitionFile {
  refuseIfTooLarge(Buffer.byteLength(source));
  const file = atVersion(dir, address, version);
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, source);
  return described(dir, file, source);
}

/** Moves a worker's or a skill's folder, with all that is in it. A skill stays among the folders that group it. */
export function moveDefinitionFolder(dir: string, from: Address, to: Address): void {
  const folder = dirname(confined(dir, from));
  if (
    !lstatSync(folder).isDirectory() ||
    (from.kind === "skill" && folder === resolve(dir, holderOf(from.place), "skills"))
  ) {
    throw new Refusal("file_conflict", "It has no folder of its own.", "Rename it on disk.");
  }
  const own = dirname(confined(dir, to));
  const moved = to.kind === "skill" ? join(dirname(folder), to.name) : own;
  if (existsSync(moved))
    throw new Refusal("file_conflict", `${relative(dir, moved)} already exists.`, "Choose another name.");
  mkdirSync(dirname(moved), { recursive: true });
  renameSync(folder, moved);
}

/** Removes the file if it is still at `version`. Its folder goes too, unless other files are in it. */
export function deleteDefinitionFile(dir: string, address: Address, version: string): void {
  const file = atVersion(dir, address, version);
  rmSync(file);
  const folder = dirname(file);
  if (lstatSync(folder).isDirectory() && !readdirSync(folder).length) rmdirSync(folder);
}
