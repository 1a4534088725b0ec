import { tool } from "ai";
import { expect } from "vitest";
import { z } from "zod";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { createModels } from "../../lib/models/models.ts";
import { type EngineOptions, startEngine } from "./engine.ts";
import type { ScriptedCall } from "./model-server/reply.ts";
import type { ModelReply, ModelRequest, ModelScript } from "./model-server.ts";

export const call = (name: string, input: unknown = {}): ScriptedCall => ({ name, input });
/** A task whose goal is its id, unless `more` gives one. */
export const add = (id: string, more: object = {}) => call("addTask", { id, goal: id, ...more });
export const runBoard = call("runBoard");

export const EIGHT_TOOLS = [
  "addTask",
  "assignTask",
  "completeTask",
  "failTask",
  "blockTask",
  "cancelTask",
  "updateTask",
  "listTasks",
];

export const TEAM = `agents:
  researcher: { prompt: You research., description: Finds sources }
  writer: { prompt: You write., description: Drafts prose }`;

export const skillFile = (frontmatter: string, body = "Lead the team.") =>
  `---\ndescription: A job for a team.\n${frontmatter}\n---\n${body}\n`;

/** One reply of the coordinator: its words, its calls, or anything that a script can do. */
type LeadStep = string | ScriptedCall[] | ModelReply | ModelScript;

export type TeamOptions = Omit<EngineOptions, "script"> & {
  /** The frontmatter of the skill `team`, and of the coordinator, who by default has it active. */
  skill?: string;
  worker?: string;
  /** The coordinator's replies in order. After the last it says "Done." */
  lead?: LeadStep[];
  /** Every other model. Where it gives nothing, the reply is "did" and the goal. */
  agent?: (goal: string, request: ModelRequest) => ModelReply | undefined | Promise<ModelReply | undefined>;
};

const isLead = ({ system }: ModelRequest) => system.startsWith("You are coordinator:");
const goalOf = ({ messages }: ModelRequest) => /^Your task \(.*\):\n(.*)/m.exec(messages[0]?.text ?? "")?.[1] ?? "";

/** The tool results in a request, oldest first, parsed where they are JSON. */
export function resultsIn(request: ModelRequest | undefined) {
  return (request?.messages ?? [])
    .filter(({ role }) => role === "tool")
    .map(({ text }) => (text.startsWith("{") ? JSON.parse(text) : text));
}

/** A chat with a coordinator that has one delegating skill. */
export async function startTeam(options: TeamOptions = {}) {
  const { skill = TEAM, worker = "skills: [team]", lead = [], agent, files, ...rest } = options;
  const steps = [...lead];
  const engine = await startEngine({
    ...rest,
    files: {
      "workforce/org/workers/coordinator/WORKER.md": `---\ndescription: Leads.\n${worker}\n---\nBe brief.\n`,
      "skills/team/SKILL.md": skillFile(skill),
      ...files,
    },
    async script(request) {
      if (!isLead(request)) return (await agent?.(goalOf(request), request)) ?? { text: `did ${goalOf(request)}` };
      const step = steps.shift() ?? "Done.";
      if (typeof step === "function") return step(request);
      return typeof step === "string" ? { text: step } : Array.isArray(step) ? { calls: step } : step;
    },
  });
  // The same models, without the seconds between retries.
  const { models, settings } = engine.node.workspace;
  Object.assign(models, createModels({ settings: settings.current, backoffMs: 1 }));

  const chat = await engine.chat();
  const leadRequests = () => engine.model.requests.filter(isLead);
  const agentRequests = () => engine.model.requests.filter((request) => !isLead(request));
  return {
    ...chat,
    engine,
    settings,
    leadRequests,
    agentRequests,
    /** The goals that agents were sent, a model call each. */
    worked: () => agentRequests().map(goalOf),
    requestFor: (goal: string) => agentRequests().findLast((request) => goalOf(request) === goal) as ModelRequest,
    lastLead: () => leadRequests().at(-1) as ModelRequest,
    /** Every tool result that the coordinator has read. */
    results: () => resultsIn(leadRequests().at(-1)),
    /** Sends a message without waiting for what follows. */
    send: async (message = "Go", more = {}) =>
      expect(await chat.act("run", { message, ...more })).toEqual({ ok: true }),
    /** Waits until these goals, and no others, have reached a model. */
    reached: (...goals: string[]) => expect.poll(() => agentRequests().map(goalOf).sort()).toEqual(goals.sort()),
  };
}

/** Sends one message and waits for the run. */
export async function runTeam(options: TeamOptions, message = "Go") {
  const team = await startTeam(options);
  const end = await team.say(message);
  return { ...team, end };
}

export const tasksIn = ({ boards }: Snapshot) => boards.flatMap((board) => board.tasks);
export const taskIn = (snapshot: Snapshot, id: string) => tasksIn(snapshot).find((task) => task.id === id);
export const statuses = (snapshot: Snapshot) =>
  Object.fromEntries(tasksIn(snapshot).map(({ id, status }) => [id, status]));
export const lastWords = ({ messages }: Snapshot) => messages.at(-1)?.text;

/** A failure that is not retried. */
export const REJECTED: ModelReply = { error: { status: 400, message: "No such luck" } };
/** An agent that fails the task whose goal is "bad". */
export const failing = (goal: string) => (goal === "bad" ? REJECTED : undefined);
export const TOO_LONG: ModelReply = {
  error: { status: 400, code: "context_length_exceeded", message: "maximum context length exceeded" },
};

/** Holds up whoever awaits `passed` until the test opens it. */
export function gate() {
  let open = () => {};
  const passed = new Promise<undefined>((resolve) => {
    open = () => resolve(undefined);
  });
  return { passed, open };
}

/** A catalog tool that records the `word` of each call. */
export function wordTool(run: (word: string) => unknown = (word) => ({ word }), more: object = {}) {
  const words: string[] = [];
  const execute = async ({ word }: { word: string }) => {
    words.push(word);
    return run(word);
  };
  const inputSchema = z.object({ word: z.string() });
  return { words, tool: { ...tool({ description: "Takes a word.", inputSchema, execute }), ...more } };
}
