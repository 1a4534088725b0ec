import { type Task, taskAt } from "../board/board.ts";
import { advanceBoard } from "../delegation/dispatch.ts";
import { failAttempt } from "../delegation/endings.ts";
import { settleWork } from "../delegation/task-session.ts";
import { runToolTask } from "../delegation/tool-task.ts";
import { driveTurn } from "../flows/drive-turn.ts";
import type { FlowHost } from "../flows/flow.ts";
import { closePosts } from "../flows/posts.ts";
import { endRunIfOver } from "../flows/runs.ts";
import { endTurn, startTurn } from "../flows/turns.ts";
import { toolTaskCanGoOn, turnCanGoOn } from "../journal/activity.ts";
import type { JournalEvent } from "../journal/events.ts";
import { boardAt, sessionAt, taskKey } from "../journal/lookup.ts";
import type { BoardState, Session } from "../journal/state.ts";
import { messageOfError } from "../turn/turn-tool.ts";
import { Effects } from "./effects.ts";

/**
 * Works out what the state says is owed, and starts it. Each event marks what it may have affected, and only that is
 * looked at. Recovery marks everything, so it needs no logic of its own.
 */
export class Scheduler {
  readonly #host: FlowHost;
  readonly #wake: () => void;
  readonly #sessions = new Set<Session>();
  readonly #boards = new Set<BoardState>();
  readonly #timers = new Map<Session, NodeJS.Timeout>();
  /** The tool tasks that were running when the last process ended. */
  readonly #cutOff = new Set<string>();
  readonly effects: Effects<Session | Task>;

  constructor(host: FlowHost, wake: () => void) {
    this.#host = host;
    this.#wake = wake;
    this.effects = new Effects(host);
  }

  get busy(): boolean {
    return this.effects.size + this.#timers.size > 0;
  }

  recover(): void {
    const { state } = this.#host;
    for (const board of state.busyBoards) {
      for (const task of board.running) {
        if (!state.waits.has(taskKey(board, task))) this.#cutOff.add(taskKey(board, task));
      }
    }
    this.#markAll();
  }

  notice(event: JournalEvent): void {
    const { state } = this.#host;
    const session = sessionAt(state, event.sessionId);
    this.#sessions.add(session);
    if ("boardId" in event) this.#boards.add(boardAt(state, event.boardId));
    if (event.type === "task-change") {
      const task = taskAt(boardAt(state, event.boardId), event.taskId);
      if (event.status !== "in_progress") this.effects.abort(task);
      // A re-run that carries on a session has it before its first attempt.
      if (task.sessionId) this.#sessions.add(sessionAt(state, task.sessionId));
      for (const { sessionId } of task.attempts) if (sessionId) this.#sessions.add(sessionAt(state, sessionId));
    } else if (event.type === "turn-ended") {
      this.effects.abort(session);
    } else if (event.type === "drain-ended") {
      // A task of another of its boards may be the one that waits for this drain.
      for (const board of session.boards) if (board.running.size > 0) this.#boards.add(board);
    } else if (event.type === "run-resumed" || event.type === "approval-decided") {
      this.#markAll();
    }
  }

  /** Sessions go first, so that one whose task was cancelled closes before its board can start anything. */
  settle(): void {
    while (this.#sessions.size + this.#boards.size > 0) {
      for (const session of this.#sessions) {
        this.#sessions.delete(session);
        this.#settleSession(session);
      }
      for (const board of this.#boards) {
        if (this.#sessions.size > 0) break;
        advanceBoard(this.#host, board);
        this.#boards.delete(board);
        for (const task of board.running) this.#startToolTask(board, task);
      }
    }
    endRunIfOver(this.#host);
  }

  stop(): void {
    this.effects.abortAll();
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#timers.clear();
  }

  #markAll(): void {
    const { state } = this.#host;
    for (const session of state.sessions.values()) this.#sessions.add(session);
    for (const board of state.boards.values()) this.#boards.add(board);
  }

  #settleSession(session: Session): void {
    const host = this.#host;
    if (settleWork(host, session) && !session.turn) startTurn(host, session);
    if (session.posts.size > 0 || this.#timers.has(session)) this.#wakeAt(session, closePosts(host, session));
    if (this.effects.has(session) || !turnCanGoOn(host.state, session)) return;
    this.effects.start(session, {
      run: (signal) => driveTurn(host, session, signal).then(() => undefined),
      failed: (error) => endTurn(host, session, messageOfError(error)),
      ended: () => this.#revisit(this.#sessions, session),
    });
  }

  #startToolTask(board: BoardState, task: Task): void {
    const host = this.#host;
    if (this.effects.has(task) || !toolTaskCanGoOn(host.state, board, task)) return;
    const cutOff = this.#cutOff.size > 0 && this.#cutOff.delete(taskKey(board, task));
    this.effects.start(task, {
      run: (signal) => runToolTask(host, board, task, { cutOff, signal }),
      failed: (error) => failAttempt(host, board, task, messageOfError(error)),
      ended: () => this.#revisit(this.#boards, board),
    });
  }

  /** What an effect waited for can happen just as it returns. */
  #revisit<Subject>(marked: Set<Subject>, subject: Subject): void {
    marked.add(subject);
    this.#wake();
  }

  #wakeAt(session: Session, deadline: number | undefined): void {
    clearTimeout(this.#timers.get(session));
    this.#timers.delete(session);
    if (deadline === undefined) return;
    this.#timers.set(session, setTimeout(() => this.#revisit(this.#sessions, session), deadline - Date.now()).unref());
  }
}
