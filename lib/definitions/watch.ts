import { resolve } from "node:path";
import { FileCache } from "./file-cache.ts";
import type { Known } from "./known.ts";
import { linkDefinitions } from "./load.ts";
import { scanWorkspace } from "./scan.ts";
import type { Definitions } from "./types.ts";

export type DefinitionsWatcher = {
  /** The files as they were a moment ago. The same object until one of them changes. */
  current(): Definitions;
  /** The files as they are now. */
  reload(): Definitions;
  /** Keeps the last definitions, and stops `current` from looking at the disk. */
  close(): void;
};

const FRESH_MS_PER_FILE = 1;
const MIN_FRESH_MS = 100;
const MAX_FRESH_MS = 1000;

/**
 * Follows a workspace by comparing file stamps when asked, not by the system's change events: those are lost on network
 * and container mounts, and need a handle for each folder. An idle server therefore does no work at all.
 */
export function watchDefinitions(dir: string, known: Known): DefinitionsWatcher {
  const root = resolve(dir);
  const cache = new FileCache();
  let definitions: Definitions | undefined;
  let freshUntil = 0;
  let closed = false;

  function reload(): Definitions {
    const scan = scanWorkspace(root, known, cache);
    if (cache.endPass() || !definitions) definitions = linkDefinitions(scan);
    const freshFor = Math.max(MIN_FRESH_MS, definitions.reports.length * FRESH_MS_PER_FILE);
    freshUntil = performance.now() + Math.min(MAX_FRESH_MS, freshFor);
    return definitions;
  }

  reload();
  return {
    current: () => (definitions && (closed || performance.now() < freshUntil) ? definitions : reload()),
    reload,
    close: () => {
      closed = true;
    },
  };
}
