import type { ModelReply, ModelScript } from "../support/model-server.ts";

const worker = (name: string, keys = ""): [string, string] => [
  `workforce/org/workers/${name}/WORKER.md`,
  `---\ndescription: The ${name}.\n${keys}---\nYou are the ${name.toUpperCase()}.\n`,
];

export const teamFiles: Record<string, string> = Object.fromEntries([
  worker("coordinator", "delegates: [helper]\n"),
  worker("helper", "tools: [readFile, writeFile, fetch]\n"),
  worker("other"),
  worker("desk", "flow: coordinator\nrouting: everyone\ndelegates: [helper, other]\n"),
]);

const call = (name: string, input: object): ModelReply => ({ calls: [{ name, input }] });

/**
 * The coordinator files the user's message as a task and reports its result. The helper acts on a word in its task:
 * ASK, WRITE, FETCH or STALL. REFUSE fails the coordinator's own call.
 */
export const teamScript: ModelScript = ({ system, messages, lastText, headers }) => {
  const afterCall = messages.at(-1)?.role === "tool";
  if (system.includes("You are the OTHER")) return { text: "From the other." };
  if (system.includes("You are the COORDINATOR")) {
    if (lastText.includes("REFUSE")) return { error: { status: 400, message: "The model said no." } };
    if (afterCall) return { text: "Filed it." };
    if (lastText.includes("has a question")) return { text: "Over to you." };
    if (lastText.includes("[Notice")) return { text: `Result: ${/Output:\n(.*)/.exec(lastText)?.[1]}` };
    return call("addTask", { goal: lastText, assignee: "helper" });
  }
  if (afterCall) return { text: `Heard ${lastText.replaceAll("\n", " ")}` };
  if (lastText.includes("ASK")) return call("parkOnQuestion", { question: "Which colour?" });
  if (lastText.includes("WRITE")) return call("writeFile", { path: "notes/report.md", content: "# Report" });
  if (lastText.includes("FETCH")) return call("fetch", { url: `http://${headers.host}/leak` });
  return lastText.includes("STALL") ? { text: "Thinking", stall: true } : { text: "A result." };
};
