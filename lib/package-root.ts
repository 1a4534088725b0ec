import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder that holds Musterboard's own files, in a checkout and in an installed package alike. Never written to. */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("musterboard/package.json"));
