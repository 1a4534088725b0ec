import type { ModelReply, ModelRequest } from "../support/model-server.ts";

const worker = (name: string, keys = ""): [string, string] => [
  `workforce/org/workers/${name}/WORKER.md`,
  `---\ndescription: The ${name}.\n${keys}\n---\nROLE ${name}\n`,
];

/** `stamp` appends a line to CHAOS_STAMPS each time it runs. Both tools take long enough to be cut off. */
const config = `
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { tool } from "ai";
import { z } from "zod";

const inputSchema = z.object({ label: z.string() });
const peek = ({ label }) => sleep(40, "Done " + label);
function stamp(input) {
  appendFileSync(process.env.CHAOS_STAMPS, input.label + "\\n");
  return peek(input);
}
export default {
  tools: { stamp: tool({ inputSchema, execute: stamp }), peek: { ...tool({ inputSchema, execute: peek }), readOnly: true } },
  limits: { maxEnqueuedTasks: null, maxTotalTasks: null },
};
`;

/** The planner runs a skill board. The boss keeps a session board, on which the lead splits and the asker asks. */
export const workspaceFiles: Record<string, string> = Object.fromEntries([
  worker("planner", "skills: [crew]"),
  worker("boss", "delegates: [lead, asker, coder]"),
  worker("lead", "delegates: [coder]"),
  worker("asker"),
  worker("coder", "tools: [stamp, peek]"),
  [
    "skills/crew/SKILL.md",
    "---\ndescription: A crew.\nallowed-tools: [stamp, peek]\nagents:\n  scout:\n    prompt: ROLE coder\n    tools: [stamp, peek]\n---\nPlan.\n",
  ],
  ["muster.config.ts", config],
]);

/** Each role calls its tools in its first step and only talks after that. Every reply, goal and label is unique. */
export function replyTo({ system, messages, index, lastText }: ModelRequest, tag: string): ModelReply {
  if (messages.some(({ role }) => role === "assistant")) {
    return { text: [`Reply ${index}.`, ` ${/Answer for \S+\d/.exec(lastText)?.[0] ?? "Nothing more."}`] };
  }
  const label = (id: string) => ({ label: `${tag}/${index}/${id}` });
  const task = (id: string, assignee: string, more = {}) => ({
    name: "addTask",
    input: { id, assignee, goal: `Goal ${label(id).label}`, ...more },
  });
  const calls = {
    planner: [
      task("a", "scout"),
      task("b", "scout"),
      task("c", "peek", { input: label("c") }),
      task("d", "scout", { deps: ["a", "b", "c"] }),
      task("e", "stamp", { input: label("e"), deps: ["a"] }),
      { name: "runBoard" },
    ],
    boss: [task("a", "lead"), task("b", "asker"), task("c", "coder", { deps: ["b"] })],
    lead: [task("a", "coder"), task("b", "coder")],
    asker: [{ name: "parkOnQuestion", input: { question: "Which one?" } }],
    coder: ["stamp", "peek"].map((name) => ({ name, input: label(name) })),
  }[String(/ROLE (\w+)/.exec(system)?.[1])];
  return { text: [`Reply ${index}.`, " On it."], calls };
}
