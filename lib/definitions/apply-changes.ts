import { isDeepStrictEqual } from "node:util";
import { setValue } from "./edit-source.ts";
import { isMap } from "./frontmatter.ts";
import { type Document, openDocument } from "./read-document.ts";

type Change = { path: string[]; value: unknown };

function changesBetween(before: unknown, after: unknown, path: string[]): Change[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (!isMap(after)) return [{ path, value: after }];
  const [old, next] = [new Map(Object.entries(isMap(before) ? before : {})), new Map(Object.entries(after))];
  const keys = new Set([...next.keys(), ...old.keys()]);
  return [...keys].flatMap((key) => changesBetween(old.get(key), next.get(key), [...path, key]));
}

/** Writes what differs between two frontmatters into the source, and nothing else. Undefined stands for no key. */
export function applyChanges(source: string, before: object, after: object): string {
  // Removals go last, or a map that is being refilled would be emptied and lose its place.
  const changes = changesBetween(before, after, []).sort((a, b) => +(a.value === undefined) - +(b.value === undefined));
  return changes.reduce((edited, { path, value }) => setValue(edited, path, value), source);
}

/** Opens a file for a form, which shows a wrong value as unset. Throws if the frontmatter cannot be read at all. */
export function openForForm(source: string): Document {
  return openDocument(source, { errors: [], warnings: [] });
}

export const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length ? list : undefined);
