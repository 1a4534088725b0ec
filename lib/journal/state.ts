import type { Board } from "../board/board.ts";
import type { EventOf } from "./events.ts";
import type { Delegate, Input, StoredFile, Team, WaitFor } from "./records.ts";
import type { ReplyPart } from "./reply.ts";
import { noUsage, type Usage } from "./usage.ts";

/** An entry's id is the number of the event that made it, as text. */
type Stamped = { id: string; at: number };

export type Call = {
  /** Unique in the conversation, which a provider's own id is not. */
  key: string;
  toolCallId: string;
  name: string;
  input: string;
  started?: boolean;
  result?: { text: string; isError: boolean };
};

export type Compaction = { upTo: number; summary: string; room?: number; contextTokens?: number };
export type InputEntry = Stamped & Input & { type: "input" };
export type StepEntry = Stamped & {
  type: "step";
  model: string;
  parts: ReplyPart[];
  calls: Call[];
  usage: Usage;
  instructionsId: string;
  compaction?: Compaction;
};
/** For the user only. `routing` records where a post went, and `pause` why the run stopped. */
export type NoteEntry = Stamped & { type: "note"; tone: "info" | "error" | "routing" | "pause"; text: string };
export type Entry = InputEntry | StepEntry | NoteEntry;

type ActiveSkill = { name: string; arguments: string };

export type Turn = {
  id: string;
  heard: InputEntry[];
  steps: StepEntry[];
  /** The calls of its last step that have no result yet, by key. */
  openCalls: Map<string, Call>;
  /** Calls of fixed boards that go on behind a message from the user, by key. */
  asideCalls: Map<string, Call>;
  /** Those that the model loaded. */
  skills: ActiveSkill[];
  /** Its skill board, once it has filed on one. */
  boardId?: string;
  /** The tasks that it filed on the session's own board. */
  filed: string[];
  /** It has a message to answer that came during a pause. */
  exempt: boolean;
  /** The model calls that it has made since that message. */
  exemptCalls: number;
  outcome?: EventOf<"turn-ended">["outcome"];
  error?: string;
};

/** A message that went out to delegates. Its id is that of the turn that sent it. */
export type Post = {
  id: string;
  at: number;
  /** The input that was passed on. */
  cause: InputEntry;
  /** The sessions that have yet to answer. */
  awaiting: Set<string>;
  answers: { author: string; text: string }[];
};

export type TaskRef = { boardId: string; taskId: string };

export type Session = {
  id: string;
  kind: "chat" | "post" | "task" | "agent";
  worker: string;
  parentId?: string;
  agent?: string | null;
  /** The task that it works. */
  task?: TaskRef;
  /** Session boards above it, and posts above it. */
  depth: number;
  postDepth: number;
  /** Shared by all the sessions under one top task. */
  chain?: { tasks: number };
  /** What a person sees, in the order that it arrived. */
  transcript: Entry[];
  /** What the model is sent, in the order that it heard it. */
  history: (InputEntry | StepEntry)[];
  inbox: InputEntry[];
  turn?: Turn;
  /** The turn that ended last, until a new assignment makes it moot. */
  lastTurn?: Turn;
  compaction?: Compaction;
  boards: BoardState[];
  sessionBoard?: BoardState;
  /** Task ids are unique across its boards. */
  taskBoards: Map<string, BoardState>;
  /** Its own copy of the worker's list, once that has been changed. */
  delegation?: { delegates: Delegate[]; fallback: string | null };
  postSessions: Map<string, string>;
  posts: Map<string, Post>;
  lastRouted?: string;
  /** The user's last message asked to review plans. */
  review: boolean;
  /** Its own calls, and those of every session under it too. */
  usage: Usage;
  totalUsage: Usage;
};

export type BoardState = Board & {
  id: string;
  sessionId: string;
  /** The event that opened it, which places it in the transcript. */
  seq: number;
  team?: Team;
  source?: EventOf<"board-opened">["source"];
  /** A session board starts work by itself. The others do only while they drain. */
  draining: boolean;
  drains: number;
  review?: { state: "requested" } | { state: "rejected"; comment: string };
};

export type Wait = WaitFor & { key: string; sessionId: string; decision?: EventOf<"approval-decided">["decision"] };

export type Run = {
  startedAt: number;
  endedAt?: number;
  outcome?: EventOf<"run-ended">["outcome"];
  pause?: Pick<EventOf<"run-paused">, "cause" | "message">;
  usage: Usage;
  /** What counts against the budget: all since the run began, or was last given more. */
  charged: Usage;
  /** The boards on which it filed. */
  boards: Set<BoardState>;
  /** A number for each distinct assignee, goal and input, so that a wide join compares numbers. */
  works: Map<string, number>;
  /** By board and task id: its own work, and the work upstream that its material comes from. */
  lineages: Map<string, { work: number; origin: number }>;
  /** How often models filed the same work. */
  filings: Map<string, number>;
  /** That count for the task that was filed last. */
  timesFiled: number;
};

export type Instructions = Pick<EventOf<"instructions-recorded">, "system" | "tools">;

/** A conversation, folded from its events. Only the reducer writes to it. */
export type ConversationState = {
  id: string;
  ownerId: string;
  title: string;
  cursor: number;
  createdAt: number;
  updatedAt: number;
  /** What the caller gave a custom flow on opening the chat. */
  flowState: Record<string, unknown>;
  sessions: Map<string, Session>;
  boards: Map<string, BoardState>;
  /** Sessions with an open turn, and boards with a running task. */
  turning: Set<Session>;
  busyBoards: Set<BoardState>;
  reviews: Set<BoardState>;
  /** By call key, task key or turn id. */
  waits: Map<string, Wait>;
  runs: Run[];
  /** Every version of each path, oldest first. */
  files: Map<string, StoredFile[]>;
  approvedTools: Set<string>;
  instructions: Map<string, Instructions>;
  commandResults: Map<string, unknown>;
  spendByMonth: Map<string, Usage>;
};

export function emptyConversation(id: string): ConversationState {
  return {
    id,
    ownerId: "",
    title: "",
    cursor: 0,
    createdAt: 0,
    updatedAt: 0,
    flowState: {},
    sessions: new Map(),
    boards: new Map(),
    turning: new Set(),
    busyBoards: new Set(),
    reviews: new Set(),
    waits: new Map(),
    runs: [],
    files: new Map(),
    approvedTools: new Set(),
    instructions: new Map(),
    commandResults: new Map(),
    spendByMonth: new Map(),
  };
}

export function emptySession(id: string, kind: Session["kind"], worker: string): Session {
  return {
    id,
    kind,
    worker,
    depth: 0,
    postDepth: 0,
    transcript: [],
    history: [],
    inbox: [],
    boards: [],
    taskBoards: new Map(),
    postSessions: new Map(),
    posts: new Map(),
    review: false,
    usage: noUsage(),
    totalUsage: noUsage(),
  };
}
