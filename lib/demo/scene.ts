import { z } from "zod";
import type { PromptMessage, StepRequest } from "../models/types.ts";

export type Reply = { text?: string; calls?: { name: string; input: Record<string, unknown> }[] };
export type Teammate = { name: string; description: string };
export type Result = { id: string; goal: string; output: string };

/** A prompt, as the demo's rules read it. They have nothing but the prompt, like any other model. */
export type Scene = {
  system: string;
  /** What was asked last, without the wrapping that the engine gave it. */
  request: string;
  /** The whole text of that message. */
  asked: string;
  isTask: boolean;
  /** How many messages came before it, which tells this request from earlier ones. */
  place: number;
  /** What came after it: notices, and the results of tool calls. */
  notices: string[];
  answers: { name: string; text: string; isError: boolean }[];
  has(tool: string): boolean;
  /** The names listed after this line of the system prompt. */
  listed(after: string): Teammate[];
  /** The outputs of the task's dependencies. */
  results: Result[];
  files: string[];
};

export function sceneOf({ system, messages, tools }: StepRequest): Scene {
  const textOf = (message: PromptMessage | undefined): string => (message?.role === "user" ? message.text : "");
  const at = messages.findLastIndex((message) => message.role === "user" && !isNews(message.text));
  const asked = textOf(messages[at]);
  const since = messages.slice(at + 1);
  const bare = asked.replace(/^<(chat|conversation)>\n[\s\S]*?\n<\/\1>\n\n/, "");
  const request = bare
    .replace(/^Your task \(.*\):\n|^<message>\n|^\/\S+\s+/, "")
    .split(/\n<\/message>|\n\n(?:\[Attached files:|<input>|The results of the tasks|An earlier attempt)/, 1)[0];
  return {
    system,
    asked,
    place: at,
    request: request?.trim() ?? "",
    isTask: bare.startsWith("Your task ("),
    notices: since.map(textOf).filter((text) => text.startsWith("[Notice")),
    answers: since.flatMap((message) =>
      message.role === "tool"
        ? message.answers.map(({ toolName, text, isError }) => ({ name: toolName, text, isError }))
        : [],
    ),
    has: (tool) => tools.some(({ name }) => name === tool),
    listed(after) {
      const start = system.indexOf(after);
      const lines = start < 0 ? "" : (/(?:\n- .*)+/.exec(system.slice(start))?.[0] ?? "");
      return Array.from(lines.matchAll(/^- (.+?): (.*)$/gm), ([, name = "", description = ""]) => ({
        name,
        description,
      }));
    },
    results: Array.from(
      asked.matchAll(/<result task="(.*)">\nGoal: ([\s\S]*?)\nOutput:\n([\s\S]*?)\n<\/result>/g),
      ([, id = "", goal = "", output = ""]) => ({ id, goal, output }),
    ),
    files: /\[Attached files: (.*)\]$/.exec(asked)?.[1]?.split(/(?<=\.\w{1,8}), /) ?? [],
  };
}

function isNews(text: string): boolean {
  return /^\[(Notice|Reminder|The user stopped|The images|You cannot see|Your last reply|\S+ (answered\]|said,))/.test(
    text,
  );
}

/** A tool's JSON result, if it has this shape. */
export function readJson<Value>(schema: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export const reportSchema = z.object({
  status: z.string(),
  comment: z.string().optional(),
  tasks: z.array(
    z.object({
      id: z.string(),
      goal: z.string(),
      status: z.string(),
      output: z.unknown().optional(),
      error: z.string().optional(),
    }),
  ),
});
export type Report = z.infer<typeof reportSchema>;
