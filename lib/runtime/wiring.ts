import { capsOf } from "../board/caps.ts";
import type { Known } from "../definitions/known.ts";
import type { BoardProgram } from "../delegation/board-program.ts";
import { installFlows } from "../flows/built-in-flows.ts";
import { BUILT_IN_KEYS } from "../tools/built-in-keys.ts";
import { fromAiTool } from "../tools/from-ai-tool.ts";
import type { CatalogTool } from "../tools/types.ts";
import type { Config } from "./config.ts";
import type { Environment } from "./environment.ts";

const DEFAULT_CHAIN_LIMIT = 100;

export type Wiring = Pick<Environment, "known" | "programs" | "flows" | "caps" | "taskChainLimit" | "workerModelId"> & {
  custom: Record<string, CatalogTool>;
};

/** What a config adds to the engine, whether it came from a workspace's file or from the library's caller. */
export function wire(config: Config): Wiring {
  const tools = Object.entries(config.tools);
  const flows = installFlows(config.flows);
  const keys = new Set<string>([...BUILT_IN_KEYS, ...Object.keys(config.tools)]);
  const known: Known = { tools: (key) => keys.has(key), flows: [...flows.keys()], agents: config.agents };
  return {
    known,
    flows,
    custom: Object.fromEntries(tools.map(([key, tool]) => [key, fromAiTool(tool)])),
    programs: new Map(tools.flatMap(([key, tool]) => ("program" in tool ? [[key, tool.program as BoardProgram]] : []))),
    caps: capsOf(config.limits),
    taskChainLimit: config.limits.taskChainLimit ?? DEFAULT_CHAIN_LIMIT,
    workerModelId: config.workerModelId,
  };
}
