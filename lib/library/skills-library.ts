import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ModelMessage, Tool, ToolSet } from "ai";
import type { CapOptions } from "../board/caps.ts";
import type { RegisteredAgent } from "../definitions/known.ts";
import type { SkillBinding, SkillDefinition, WorkerDefinition } from "../definitions/types.ts";
import { queueInput } from "../delegation/emit.ts";
import { readOutputTool } from "../delegation/read-output.ts";
import { runBoardTool, taskTools } from "../delegation/task-tools.ts";
import { skillsCapability } from "../flows/skills.ts";
import { hear } from "../flows/turns.ts";
import { type TaskView, taskViews } from "../journal/snapshot.ts";
import { type MusterConfig, parseConfig } from "../runtime/config.ts";
import type { Budget } from "../turn/turn-host.ts";
import { libraryEnvironment } from "./library-environment.ts";
import { readSkills, type SkillText } from "./sources.ts";
import { Standalone } from "./standalone.ts";

export type SkillsLibraryOptions = CapOptions & {
  initialSkills?: SkillText[];
  catalog?: MusterConfig["tools"];
  /** What `agent-ref` names. */
  agentRegistry?: Record<string, RegisteredAgent>;
  /** The model of agents that name none: `provider/model`, or a model of the AI SDK. */
  workerModelId?: string | LanguageModelV3;
  /** Names that an agent's `model` can use. */
  models?: MusterConfig["models"];
  /** For the agents' calls in one `runBoard`. */
  budget?: Partial<Budget>;
};

type BoundSkills = {
  /** For `system`. */
  instructions: string;
  tools: ToolSet;
  /** The tasks of this binding's private board, as they stand. */
  tasks(): TaskView[];
};

export type SkillsLibrary = {
  /** Each binding has a board of its own, so make one for each reply. `arguments` fills `$ARGUMENTS`. */
  with(binding: Partial<Omit<SkillBinding, "allowed">> & { arguments?: string }): BoundSkills;
};

const WORKER_MODEL = "worker";

export function createSkillsLibrary(options: SkillsLibraryOptions): SkillsLibrary {
  const { catalog = {}, workerModelId, maxEnqueuedTasks, maxTotalTasks, budget } = options;
  const environment = libraryEnvironment(
    parseConfig({
      tools: catalog,
      agents: options.agentRegistry,
      limits: { maxEnqueuedTasks, maxTotalTasks, budget },
      models: { ...options.models, ...(workerModelId && { [WORKER_MODEL]: workerModelId }) },
      workerModelId: workerModelId && WORKER_MODEL,
    }),
  );
  const skills = readSkills(options.initialSkills, environment.known);
  return {
    with({ arguments: args, active = [], ...binding }) {
      const unknown = active.find((name) => !skills.has(name));
      if (unknown)
        throw new Error(`unknown_skill: there is no skill "${unknown}". Available: ${[...skills.keys()].join(", ")}.`);
      return bind(new Standalone(environment), { ...binding, active, allowed: [] }, skills, catalog, args);
    },
  };
}

function bind(
  alone: Standalone,
  binding: SkillBinding,
  skills: ReadonlyMap<string, SkillDefinition>,
  catalog: ToolSet,
  args: string | undefined,
): BoundSkills {
  const { host, session } = alone;
  if (args) {
    queueInput(host, session.id, { kind: "message", author: "user", text: args });
    hear(host, session, () => true);
  }
  const worker: WorkerDefinition = {
    id: session.worker,
    description: "",
    instructions: "",
    flow: "agent",
    skills: binding,
    delegates: [],
    takes: "both",
    routing: "judgment",
    rounds: 0,
  };
  const context = { sessionId: session.id, worker, state: {}, resources: {}, engine: { host, session, skills } };
  const { instructions = [], tools = [], place } = skillsCapability(context);
  if (place) {
    tools.push(...taskTools({ host, session, by: "owner", places: [place] }), [
      "readOutput",
      readOutputTool(host.state),
    ]);
  }
  // The caller's own tools go back as they came, so their approvals and streaming work as the AI SDK defines them.
  const exposed: ToolSet = Object.fromEntries(tools.map(([name, tool]) => [name, catalog[name] ?? alone.expose(tool)]));
  if (place) exposed.runBoard = withConversation(alone, alone.expose(runBoardTool(host, place)));
  return {
    instructions: instructions.join("\n\n"),
    tools: exposed,
    tasks: () => session.boards.flatMap((board) => (board.kind === "skill" ? taskViews(host.state, board) : [])),
  };
}

/** Copies the caller's messages in before each drain, for agents with `context-supply: conversation`. */
function withConversation({ host, session }: Standalone, tool: Tool): Tool {
  let copied = 0;
  return {
    ...tool,
    execute(input, call): unknown {
      for (const message of call.messages.slice(copied)) {
        const text = message.role === "user" || message.role === "assistant" ? wordsOf(message) : "";
        if (text) queueInput(host, session.id, { kind: "answer", author: message.role, text });
      }
      copied = call.messages.length;
      return tool.execute?.(input, call);
    },
  };
}

function wordsOf({ content }: ModelMessage): string {
  return typeof content === "string"
    ? content
    : content.map((part) => (part.type === "text" ? part.text : "")).join("");
}
