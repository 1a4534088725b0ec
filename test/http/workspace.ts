import { type ModelScript, type ModelServer, startModelServer } from "../support/model-server.ts";
import { type ServerOptions, startServer, type TestServer } from "../support/server.ts";

const files = {
  "workforce/org/workers/coordinator/WORKER.md":
    "---\ndescription: Plans the work.\nskills: [team]\n---\nYou are the COORDINATOR.\n",
  "skills/team/SKILL.md":
    "---\ndescription: A team of one.\nargument-hint: a topic\nagents:\n  helper:\n    prompt: You are the HELPER.\n---\nPlan.\n",
};

export type Scripted = { server: TestServer; model: ModelServer; close(): Promise<void> };

/** A coordinator with one agent, `helper`, on a scripted model. */
export async function startScripted(script: ModelScript, options: ServerOptions = {}): Promise<Scripted> {
  const model = await startModelServer(script);
  const server = await startServer({
    ...options,
    files: { ...files, ...options.files },
    env: { OPENAI_BASE_URL: model.url, MUSTER_MODEL: "openai/scripted", ...options.env },
  });
  return { server, model, close: async () => void (await Promise.all([server.close(), model.close()])) };
}

/** Files a task for each goal and runs the board; then says "All done.". `work` answers for the helper. */
export function planOf(goals: string[], work: ModelScript = () => ({ text: "A result." })): ModelScript {
  return (request) => {
    if (!request.system.includes("COORDINATOR")) return work(request);
    if (request.messages.at(-1)?.role === "tool") return { text: "All done." };
    const tasks = goals.map((goal) => ({ name: "addTask", input: { goal, assignee: "helper" } }));
    return { calls: [...tasks, { name: "runBoard" }] };
  };
}
