import assert from "node:assert/strict";
import { taskAt } from "../../lib/board/board.ts";
import type { EventOf, JournalEvent } from "../../lib/journal/events.ts";
import { boardAt, isClosed, openRun, piecesOf, sessionAt } from "../../lib/journal/lookup.ts";
import { textOf } from "../../lib/journal/reply.ts";
import type { ConversationState } from "../../lib/journal/state.ts";

/** What each event must satisfy, judged against the state just before it. */
export class EventRules {
  readonly #seen = new Set<string>();
  /** Endings that have yet to be told to their filer. */
  readonly owedNotices: string[] = [];

  check(state: ConversationState, event: JournalEvent, commit: readonly JournalEvent[]): void {
    const session = state.sessions.get(event.sessionId);
    const inInbox = (id: string) => session?.inbox.find((input) => input.id === id);
    switch (event.type) {
      case "task-change":
        this.#checkChange(state, event);
        break;
      case "turn-started":
        assert(!session?.turn, "two turns of a session overlap");
        break;
      case "step-finished":
        assert(session?.turn?.openCalls.size === 0, "a step came outside a turn, or before the last one's results");
        if (textOf(event.parts).startsWith("Reply")) this.#once(textOf(event.parts));
        break;
      case "call-finished":
        this.#once(`The result of call ${event.key}`);
        break;
      case "input-queued": {
        const { kind, text, about } = event.input;
        if (kind === "message") this.#once(text);
        if (kind === "task" || !about?.taskId) break;
        const owed = this.owedNotices.indexOf(`${about.boardId} ${about.taskId} ${about.news}`);
        assert(owed >= 0, "a notice is doubled, or tells of nothing");
        this.owedNotices.splice(owed, 1);
        break;
      }
      case "inputs-heard": {
        const heard = event.heard.map(({ id }) => inInbox(id) ?? assert.fail("an input was heard twice"));
        const waking = heard.filter((input) => input.kind === "notice");
        const failure = waking.some((input) => input.about?.news === "errored");
        assert(!failure || (waking.length === 1 && session?.turn?.heard.length === 0), "a failure shares its turn");
        break;
      }
      case "inputs-dropped": {
        const stopped = commit.some((other) => other.type === "note-added" && other.text === "Stopped.");
        const fromDrain = event.ids.every(
          (id) => state.boards.get(inInbox(id)?.about?.boardId ?? "")?.kind === "skill",
        );
        assert(stopped || fromDrain || isClosed(state, sessionAt(state, event.sessionId)), "an input was lost");
        break;
      }
    }
  }

  #checkChange(state: ConversationState, event: EventOf<"task-change">): void {
    const board = boardAt(state, event.boardId);
    if (event.kind === "added") {
      if (!event.rerunOf && event.goal.startsWith("Goal")) this.#once(event.goal);
      return;
    }
    const task = taskAt(board, event.taskId);
    if (event.kind === "started" || event.kind === "resumed") {
      const early = task.deps.some((id) => taskAt(board, id).status !== "completed");
      assert(!early, "a task started before its dependencies");
      const running = [...board.tasks.values()].filter(({ status }) => status === "in_progress");
      assert(running.length < (board.kind === "skill" ? 4 : 16), "a task started past the concurrency");
      assert(!board.held.has(task) && !openRun(state)?.pause, "a task started before its review, or in a pause");
      assert(event.kind === "resumed" || task.attempts.length < task.maxAttempts, "a task got an attempt too many");
    }
    if (event.kind === "completed" && event.by === "board") {
      for (const piece of piecesOf(state, task)?.tasks.values() ?? []) {
        const excused = piece.status === "errored" ? piece.retriedBy || piece.rerunAs : piece.endedAt !== undefined;
        assert(excused, "a split task completed over a piece that had failed or had not ended");
      }
    }
    if (board.kind === "session" && mustBeTold(event, sessionAt(state, board.sessionId).kind === "task")) {
      this.owedNotices.push(`${board.id} ${task.id} ${event.kind}`);
    }
  }

  #once(what: string): void {
    assert(!this.#seen.has(what), `${what} is recorded twice`);
    this.#seen.add(what);
  }
}

function mustBeTold(event: EventOf<"task-change">, isPiece: boolean): boolean {
  if (event.kind === "cancelled") return event.by === "person";
  if (event.kind === "completed" || event.kind === "errored") return isPiece || event.by !== "owner";
  return event.kind === "asked";
}
