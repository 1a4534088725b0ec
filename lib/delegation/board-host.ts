import type { Caps } from "../board/caps.ts";
import type { WorkerDefinition } from "../definitions/types.ts";
import type { TurnHost } from "../turn/turn-host.ts";
import type { BoardProgram } from "./board-program.ts";

/** What boards need of the conversation that they belong to. */
export interface BoardHost extends TurnHost {
  /** The caps of a skill board. */
  readonly caps: Caps;
  readonly taskChainLimit: number;
  /** The catalog tools that are fixed boards, by key. */
  readonly programs: ReadonlyMap<string, BoardProgram>;
  /** The workers of the conversation's owner, by id. */
  roster(): ReadonlyMap<string, WorkerDefinition>;
}
