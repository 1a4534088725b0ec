import { titleOf } from "../board/board.ts";
import { inertMarkdown } from "./inert-markdown.ts";
import { chatOf, sessionAt, taskOf } from "./lookup.ts";
import type { StoredFile } from "./records.ts";
import { isHidden, type Message, messageOf, type TaskView, taskViews } from "./snapshot.ts";
import type { BoardState, ConversationState, Session } from "./state.ts";
import type { Usage } from "./usage.ts";

type ExportedMessage = Message & { at: string; model?: string; files?: string[] };

export type ConversationExport = {
  id: string;
  title: string;
  worker: string;
  createdAt: string;
  usage: Usage;
  messages: ExportedMessage[];
  /** Every board at every depth. One that holds the pieces of a split task names that task in `piecesOf`. */
  boards: { id: string; kind: string; sessionId: string; worker: string; piecesOf?: string; tasks: TaskView[] }[];
  /** Every session under the chat. */
  sessions: { id: string; kind: string; worker: string; parentId?: string; messages: ExportedMessage[] }[];
  files: Omit<StoredFile, "blobId">[];
};

/** Give it a state folded from stored events: those of the wire have their outputs cut. */
export function exportJson(state: ConversationState): ConversationExport {
  const chat = chatOf(state);
  const under = [...state.sessions.values()].filter((session) => session !== chat);
  return {
    id: state.id,
    title: state.title,
    worker: chat.worker,
    createdAt: new Date(state.createdAt).toISOString(),
    usage: chat.totalUsage,
    messages: messagesOf(state, chat),
    boards: [...state.boards.values()].map((board) => exportBoard(state, board)),
    sessions: under.map((session) => {
      const { id, kind, worker, parentId } = session;
      return { id, kind, worker, parentId, messages: messagesOf(state, session) };
    }),
    files: [...state.files.values()].flat().map(({ blobId: _blobId, ...file }) => file),
  };
}

/** The chat, then each board's tasks with their whole outputs. */
export function exportMarkdown(state: ConversationState): string {
  const { title, worker, createdAt, messages, boards, files } = exportJson(state);
  const blocks = [`# ${oneLine(title) || "New chat"}`, `With ${worker}, started ${createdAt}.`, "## Chat"];
  for (const { role, author, model, text, files: attached } of messages) {
    const name = role === "user" ? "You" : model?.startsWith("demo/") ? `${author} (demo model)` : author;
    if (role === "notice") blocks.push(text.replace(/^/gm, "> "));
    else blocks.push(`### ${name}`, text);
    if (attached?.length) blocks.push(`Attached: ${attached.join(", ")}`);
  }
  for (const board of boards) {
    blocks.push(`## Board of ${board.worker}${board.piecesOf ? `: pieces of ${board.piecesOf}` : ""}`);
    for (const task of board.tasks) blocks.push(...taskBlocks(task));
  }
  if (files.length > 0) {
    blocks.push(
      "## Files",
      files.map(({ path, version, source }) => `- ${path} (${source}, version ${version})`).join("\n"),
    );
  }
  return `${blocks.map(inertMarkdown).join("\n\n")}\n`;
}

function messagesOf(state: ConversationState, session: Session): ExportedMessage[] {
  if (isHidden(state, session)) return [];
  return session.transcript.flatMap((entry) => {
    const message = messageOf(session, entry);
    const model = entry.type === "step" ? entry.model : undefined;
    const files = entry.type === "input" ? entry.files : undefined;
    return message ? { ...message, at: new Date(entry.at).toISOString(), model, files } : [];
  });
}

function exportBoard(state: ConversationState, board: BoardState): ConversationExport["boards"][number] {
  const { id, kind, sessionId } = board;
  const session = sessionAt(state, sessionId);
  const piecesOf = taskOf(state, session)?.task.id;
  return { id, kind, sessionId, worker: session.worker, piecesOf, tasks: taskViews(state, board) };
}

function taskBlocks(task: TaskView): string[] {
  const facts = {
    Status: task.status,
    Assignee: task.assignee,
    "Depends on": task.deps.join(", "),
    "Re-run of": task.rerunOf,
    Goal: task.goal,
    Error: task.error,
    Reason: task.reason,
  };
  const lines = Object.entries(facts).flatMap(([name, text]) =>
    text ? `- ${name}: ${text.replaceAll("\n", "\n  ")}` : [],
  );
  const blocks = [`### ${task.id}: ${oneLine(titleOf(task))}`, lines.join("\n")];
  if (typeof task.output === "string") return [...blocks, task.output];
  // No line of JSON starts with a backtick, so nothing in it can close the fence.
  return task.output === undefined
    ? blocks
    : [...blocks, `\`\`\`json\n${JSON.stringify(task.output, null, 2)}\n\`\`\``];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
