import type { ToolSet } from "ai";
import type { z } from "zod";
import type { Definitions, SkillDefinition, WorkerDefinition } from "../definitions/types.ts";
import type { BoardHost } from "../delegation/board-host.ts";
import type { Place } from "../delegation/desk.ts";
import type { ActionResult } from "../journal/action-schema.ts";
import type { Session } from "../journal/state.ts";
import type { TurnTool } from "../turn/turn-tool.ts";

/** What flows need of the conversation that they run in. */
export interface FlowHost extends BoardHost {
  readonly flows: ReadonlyMap<string, Flow>;
  /** The model of a skill's agents that name none. */
  readonly workerModelId?: string;
  definitions(): Definitions;
}

export type FlowContext = {
  sessionId: string;
  worker: WorkerDefinition;
  /** What the chat was opened with, and the session's `delegates` and `fallback`. */
  state: Record<string, unknown>;
  /** The flow's resources, each read when it is asked for. */
  resources: Record<string, unknown>;
  /** For the kit's own parts. Not part of the stable interface. */
  engine: { host: FlowHost; session: Session; skills: ReadonlyMap<string, SkillDefinition> };
};

/** What a capability adds to one step. The task tools of all its boards become one set. */
export type Contribution = { instructions?: string[]; tools?: [string, TurnTool][]; place?: Place };

/** Asked at every step. AI SDK tools with their instructions are one too. */
export type Capability = ((context: FlowContext) => Contribution) | { tools: ToolSet; instructions?: string };

export type TurnDefinition = {
  /** For a worker that names none. */
  model?: string;
  /** Comes before the worker's own instructions. */
  prompt?: string | ((context: FlowContext) => string);
  uses?: Capability[];
  tools?: ToolSet;
  /** Runs before the first step. Resolving to true ends the turn without one. */
  route?(context: FlowContext, signal: AbortSignal): Promise<boolean>;
};

export type FlowAction = {
  inputSchema: z.ZodType;
  /** It is given what `inputSchema` parsed. */
  execute(input: never, context: FlowContext): ActionResult | Promise<ActionResult>;
};

export type Flow = {
  kind: string;
  /** `run` answers a message, a task or a post. The rest are HTTP actions on the flow's sessions. */
  actions: { run: TurnDefinition; [name: string]: FlowAction | TurnDefinition };
  /** `taskEnded` is woken by a notice from a board. `run` is, when there is none. */
  internal?: { actions: { taskEnded?: TurnDefinition } };
  /** The `state` that a chat may be opened with. A caller may not set the keys in `serverOwned`. */
  session?: { shape: z.ZodRawShape; serverOwned?: string[] };
  resources?: Record<string, (context: FlowContext) => unknown>;
};

export type Installation = {
  session(shape?: z.ZodRawShape): { shape: z.ZodRawShape };
  /** `roster`: the workers of the session's user. */
  resources: { roster(context: FlowContext): WorkerDefinition[] };
};

export type WorkerFlow = { build(installation: Installation): Flow };

export function workerFlow(build: WorkerFlow["build"]): WorkerFlow {
  return { build };
}
