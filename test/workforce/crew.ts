import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { type EngineOptions, startEngine } from "../support/engine.ts";
import type { ModelReply, ModelRequest } from "../support/model-server.ts";
import { EIGHT_TOOLS } from "../support/scripts.ts";

/** A request as a script reads it. Of `asked`, `notice` and `results`, only the one that came last is set. */
export type Scene = ModelRequest & {
  worker: string;
  /** The goal of the task that the session works. */
  goal: string;
  asked: string;
  notice: string;
  results?: { ok?: boolean; error?: string; [field: string]: unknown }[];
};
/** Anything falsy gives the stock reply. */
type Move = ModelReply | false | "" | undefined;
type Player = (scene: Scene) => Move | Promise<Move>;

export const NINE_TOOLS = [...EIGHT_TOOLS, "answerTask"];
export const REFUSED: ModelReply = { error: { status: 400, message: "No such luck" } };
export const HANG: ModelReply = { stall: true };
/** A chat whose one delegate splits work for a third. */
export const LINE = { boss: "delegates: [lead]", lead: "delegates: [coder]", coder: "" };

export const call = (name: string, input: object = {}): ModelReply => ({ calls: [{ name, input }] });
export const ask = (question: string) => call("parkOnQuestion", { question });

/** One reply that files these tasks. A string is both a task's id and its goal. */
export function file(...tasks: (string | { id?: string; [field: string]: unknown })[]): ModelReply {
  const drafts = tasks.map((task) => (typeof task === "string" ? { id: task } : task));
  return { calls: drafts.map((draft) => ({ name: "addTask", input: { goal: draft.id, ...draft } })) };
}

export function latch() {
  let open = () => {};
  const opened = new Promise<undefined>((resolve) => {
    open = () => resolve(undefined);
  });
  return { open, opened };
}

export function workerFile(id: string, keys = "", body = ""): Record<string, string> {
  const [team, name] = id.split(".");
  const folder = name ? `teams/${team}/workers/${name}` : `org/workers/${id}`;
  return { [`workforce/${folder}/WORKER.md`]: `---\ndescription: The ${id}\n${keys}\n---\n${body}` };
}

export const statuses = ({ boards }: Snapshot) =>
  Object.fromEntries(boards.flatMap(({ tasks }) => tasks.map(({ id, status }) => [id, status])));
export const lines = ({ messages }: Snapshot) => messages.map(({ author, text }) => `${author}: ${text}`);

function sceneOf(request: ModelRequest): Scene {
  const { system, messages, lastText } = request;
  const answers = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
  const isNotice = answers.length === 0 && lastText.startsWith("[Notice");
  const news = messages.slice(messages.findLastIndex(({ role }) => role !== "user") + 1);
  return {
    ...request,
    worker: /^You are (\S+):/.exec(system)?.[1] ?? (system.startsWith("You route") ? "router" : "agent"),
    goal: /^Your task \(.*\):\n(.*)/.exec(messages[0].text)?.[1] ?? "",
    asked: answers.length > 0 || isNotice ? "" : lastText,
    notice: isNotice ? news.map(({ text }) => text).join("\n") : "",
    results:
      answers.length > 0
        ? answers.map(({ text }) => (text[0] === "{" ? JSON.parse(text) : { error: text }))
        : undefined,
  };
}

function stockReply({ worker, goal, notice, results }: Scene): ModelReply {
  if (results) return { text: results[0].answer ? `Did ${goal} with ${results[0].answer}` : "Filed." };
  if (notice) return { text: "Noted." };
  return { text: goal ? `Did ${goal}` : `${worker} replies` };
}

/** The engine with these workers, given as frontmatter by id, and a chat with the first. Each has its own script. */
export async function startCrew(
  workers: Record<string, string>,
  players: Record<string, Player> = {},
  options: Omit<EngineOptions, "script"> = {},
) {
  const scenes: Scene[] = [];
  const engine = await startEngine({
    ...options,
    files: Object.assign({}, ...Object.entries(workers).map(([id, keys]) => workerFile(id, keys)), options.files),
    async script(request) {
      const scene = sceneOf(request);
      scenes.push(scene);
      return (await players[scene.worker]?.(scene)) || stockReply(scene);
    },
  });
  const chat = await engine.chat(Object.keys(workers)[0]);
  const sentTo = (worker: string) => scenes.filter((scene) => scene.worker === worker);
  return {
    engine,
    chat,
    sentTo,
    noticesTo: (worker: string) => sentTo(worker).flatMap(({ notice }) => notice || []),
    /** The session that works a task, found by the ids of the tasks on the way down to it. */
    async below(...path: string[]) {
      let session = chat;
      for (const id of path) {
        const find = ({ boards }: Snapshot) => boards.flatMap(({ tasks }) => tasks).find((task) => task.id === id);
        session = engine.session(String(find(await session.until((seen) => find(seen)?.sessionId))?.sessionId));
      }
      return session;
    },
  };
}
