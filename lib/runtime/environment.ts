import type { Caps } from "../board/caps.ts";
import type { Known } from "../definitions/known.ts";
import type { Definitions } from "../definitions/types.ts";
import type { BoardProgram } from "../delegation/board-program.ts";
import type { Flow } from "../flows/flow.ts";
import type { Models } from "../models/types.ts";
import type { Catalog } from "../tools/types.ts";
import type { Budget } from "../turn/turn-host.ts";

/** All that the runtime needs besides a store. A workspace folder gives one, and so does the library. */
export type Environment = {
  known: Known;
  definitions: { current(): Definitions; reload(): Definitions };
  models: Models;
  catalog: { current(): Catalog };
  programs: ReadonlyMap<string, BoardProgram>;
  flows: ReadonlyMap<string, Flow>;
  caps: Caps;
  taskChainLimit: number;
  workerModelId?: string;
  budget(): Budget;
};

export type Log = Record<"debug" | "warn" | "error", (fields: object, message: string) => void>;
