import type { JournalEvent } from "@/lib/journal/events.ts";
import { chatOf } from "@/lib/journal/lookup.ts";
import type { StoredFile } from "@/lib/journal/records.ts";
import { DEMO_FOOTER } from "@/lib/journal/reply.ts";
import type { ConversationState, Entry } from "@/lib/journal/state.ts";

/** Something in the chat. Its id is the number of the event that gives it its place. */
export type ChatItem =
  | Entry
  | { type: "board"; id: string; boardId: string }
  | { type: "file"; id: string; file: StoredFile }
  | { type: "incomplete"; id: string };

const UNSHOWN_INPUTS = new Set(["round", "reminder", "aside"]);
/** More would push the answer out of sight. */
const FILES_UNDER_ANSWER = 3;

const inOrder = (a: ChatItem, b: ChatItem): number => Number(a.id) - Number(b.id);

/**
 * The chat's transcript, with boards, deliverables and incomplete runs in their places. A session board lasts
 * as long as its session, so its card moves down to each run that files on it. A run shows the last version of each
 * file that it wrote, and once it has ended, its last few move under its answer.
 */
export function chatItems(state: ConversationState, events: readonly JournalEvent[]): ChatItem[] {
  const items: ChatItem[] = chatOf(state).transcript.filter(
    (entry) => entry.type !== "input" || !UNSHOWN_INPUTS.has(entry.kind),
  );
  const boards = new Map<string, ChatItem>();
  const placedInRun = new Set<string>();
  const written = new Map<string, ChatItem>();
  for (const event of events) {
    if (event.type === "run-started") placedInRun.clear();
    else if (event.type === "file-stored" && event.file.source === "deliverable") {
      written.set(event.file.path, { type: "file", id: String(event.seq), file: event.file });
    } else if (event.type === "run-ended") {
      const id = String(event.seq);
      const files = [...written.values()].sort(inOrder);
      items.push(...files.splice(-FILES_UNDER_ANSWER).map((file) => ({ ...file, id })), ...files);
      written.clear();
      if (event.outcome === "incomplete") items.push({ type: "incomplete", id });
    } else if (event.type === "task-change" && event.kind === "added" && !placedInRun.has(event.boardId)) {
      const { boardId } = event;
      const moves = !boards.has(boardId) || state.boards.get(boardId)?.kind === "session";
      // The pieces of a split task are shown inside that task.
      const onTop = state.sessions.get(event.sessionId)?.task === undefined;
      if (moves && onTop) boards.set(boardId, { type: "board", id: String(event.seq), boardId });
      placedInRun.add(boardId);
    }
  }
  return [...items, ...written.values(), ...boards.values()].sort(inOrder);
}

/** Stays the same when an item moves down. */
export function keyOf(item: ChatItem): string {
  if (item.type === "file") return `file ${item.file.version} ${item.file.path}`;
  return item.type === "board" ? `board ${item.boardId}` : item.id;
}

/** Changes whenever `chatItems` could, and is cheap enough to ask on every frame. */
export function chatItemsKey(state: ConversationState): string {
  const run = state.runs.at(-1);
  let files = 0;
  for (const versions of state.files.values()) files += versions.length;
  return [chatOf(state).transcript.length, state.runs.length, run?.outcome, run?.boards.size, files].join();
}

/** Whose name goes above an item. Nothing for the user's messages and for the app's own lines. */
export function speakerOf(item: ChatItem | undefined, worker: string): string | undefined {
  if (item?.type === "input") return item.kind === "answer" ? item.author : undefined;
  return item?.type === "step" ? worker : undefined;
}

/** Whether the demo model wrote it. For a teammate's answer, that is told by the step which came before it. */
export function isDemo(state: ConversationState, item: ChatItem): boolean {
  if (item.type === "step") return item.model.startsWith("demo/");
  if (item.type !== "input") return false;
  const steps = [...state.sessions.values()]
    .filter(({ worker, agent }) => worker === item.author || agent === item.author)
    .flatMap(
      ({ transcript }) => transcript.findLast(({ type, id }) => type === "step" && Number(id) < Number(item.id)) ?? [],
    );
  const last = steps.sort(inOrder).at(-1);
  return last !== undefined && isDemo(state, last);
}

/** The chat marks the demo's replies itself, so their footer goes, even while only its start has streamed in. */
export function withoutDemoFooter(text: string): string {
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  return DEMO_FOOTER.startsWith(lastLine) ? text.slice(0, text.length - lastLine.length).trimEnd() : text;
}
