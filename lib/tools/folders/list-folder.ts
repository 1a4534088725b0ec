import type { GrantedFolder } from "../types.ts";
import { type Entry, entriesOf, reasonOf, startingPoints } from "./locate.ts";

const PAGE_ENTRIES = 300;

type Listing = { paths: string[]; page: number; pages: number; notes?: string[] };

/** Always the directory's own entries, in pages; and as many whole levels below as fit on one page. */
export function listFolder({
  folders,
  path,
  page = 1,
}: {
  folders: GrantedFolder[];
  path?: string;
  page?: number;
}): Listing {
  const notes: string[] = [];
  const open = (entry: Entry): Entry[] => {
    try {
      return entry.isDirectory ? entriesOf(entry) : [];
    } catch (error) {
      notes.push(reasonOf(error, entry.path));
      return [];
    }
  };
  let level = startingPoints(folders, path).flatMap((start) => (start.isDirectory ? open(start) : [start]));
  const shown = [...level];
  while (level.some(({ isDirectory }) => isDirectory)) {
    level = shown.length > PAGE_ENTRIES ? level : level.flatMap(open);
    if (shown.length + level.length > PAGE_ENTRIES) {
      notes.push("The deepest directories shown are not opened. List one to see inside it.");
      break;
    }
    shown.push(...level);
  }
  const paths = shown.map((entry) => entry.path + (entry.isDirectory ? "/" : "")).sort();
  const pages = Math.max(1, Math.ceil(paths.length / PAGE_ENTRIES));
  if (page > pages) throw new Error(`no_such_page: there is no page ${page}. The last is ${pages}.`);
  return {
    paths: paths.slice((page - 1) * PAGE_ENTRIES, page * PAGE_ENTRIES),
    page,
    pages,
    ...(notes.length > 0 && { notes }),
  };
}
