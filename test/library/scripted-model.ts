import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { onTestFinished } from "vitest";
import { type ModelScript, startModelServer } from "../support/model-server.ts";

const plan = [
  { name: "addTask", input: { id: "find", goal: "Find out", assignee: "researcher" } },
  { name: "addTask", input: { goal: "Write up", assignee: "writer", deps: ["find"] } },
];

/** Plans a research task and a write-up when it has the tools to, and otherwise answers. */
export const planner: ModelScript = ({ tools, messages, lastText }) => {
  if (!tools.includes("addTask") || messages.some(({ role }) => role === "tool")) return { text: `Done: ${lastText}` };
  return { calls: tools.includes("runBoard") ? [...plan, { name: "runBoard", input: {} }] : plan };
};

export async function scriptedModel(script: ModelScript = planner) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const model = createOpenAICompatible({ name: "scripted", baseURL: server.url })("scripted");
  return { server, model };
}
