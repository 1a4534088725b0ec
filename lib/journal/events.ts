import { z } from "zod";
import { taskChangeSchema } from "../board/change.ts";
import { taskStatusSchema } from "../board/status.ts";
import { agentSchema, delegateSchema, fileSchema, inputSchema, teamSchema, waitSchema } from "./records.ts";
import { replyPartSchema } from "./reply.ts";
import { usageSchema } from "./usage.ts";

/** The version of the events below. A conversation's first event carries it. */
export const FORMAT = 1;

const text = z.string();
const id = z.string();

/** Every event belongs to a session. Those about the whole conversation belong to its chat session. */
function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; sessionId: z.ZodString } & Shape> {
  return z.object({ type: z.literal(type), sessionId: id, ...shape });
}

const conversationEvents = [
  event("conversation-opened", {
    format: z.number(),
    ownerId: id,
    worker: text,
    state: z.record(text, z.unknown()).optional(),
  }),
  event("conversation-titled", { title: text }),
  /** A node's first act on taking the conversation over. Its number fences the node that had it. */
  event("conversation-claimed", {}),
  event("command-recorded", { key: text, result: z.unknown().optional() }),
  event("file-stored", { file: fileSchema }),
  event("run-started", {}),
  event("run-paused", { cause: z.enum(["budget", "allowance", "key", "quota", "repeat"]), message: text }),
  event("run-resumed", {}),
  event("run-ended", { outcome: z.enum(["finished", "incomplete", "failed", "stopped"]) }),
] as const;

const sessionEvents = [
  event("session-opened", {
    kind: z.enum(["post", "task", "agent"]),
    worker: text,
    parentId: id,
    /** Who plays an agent session. Null is the default worker. */
    agent: agentSchema.shape.name.nullable().optional(),
  }),
  event("delegates-changed", { delegates: z.array(delegateSchema), fallback: text.nullable() }),
  event("input-queued", { input: inputSchema }),
  /** `prompt` is what the model reads, where that is settled only now. */
  event("inputs-heard", { heard: z.array(z.object({ id, prompt: text.optional() })) }),
  event("inputs-dropped", { ids: z.array(id) }),
  event("note-added", { tone: z.enum(["info", "error"]), text }),
  event("post-routed", { routing: text, to: z.array(z.object({ worker: text, sessionId: id })), why: text }),
  /** With no `answer`, the delegate failed. */
  event("post-answered", { postId: id, from: id, answer: text.optional() }),
  event("post-closed", { postId: id }),
] as const;

const turnEvents = [
  event("turn-started", {}),
  event("skill-activated", { name: text, arguments: text }),
  /** Stored once for all the steps of the conversation that are sent the same instructions and tools. */
  event("instructions-recorded", {
    system: text,
    tools: z.array(z.object({ name: text, description: text, inputSchema: z.unknown() })),
  }),
  event("step-finished", { model: text, parts: z.array(replyPartSchema), usage: usageSchema, instructionsId: id }),
  /** A model call that left no step: one that failed, picked a delegate or summarised. */
  event("usage-recorded", { usage: usageSchema }),
  /** Precedes a call that must not run twice. */
  event("call-started", { key: id }),
  event("call-waiting", { key: id, wait: waitSchema }),
  /** The model is given `text` as the call's result, so that it can answer the user. The call itself goes on waiting. */
  event("call-set-aside", { key: id, text }),
  event("call-finished", { key: id, text, isError: z.boolean() }),
  event("approval-decided", { key: id, decision: z.enum(["once", "always", "no"]) }),
  /** The first `upTo` entries of the history are now the summary, and prompts keep within `room` characters. */
  event("history-compacted", {
    upTo: z.number(),
    summary: text,
    room: z.number().optional(),
    contextTokens: z.number().optional(),
  }),
  event("turn-ended", { outcome: z.enum(["completed", "failed", "stopped"]), error: text.optional() }),
] as const;

const boardEvents = [
  event("board-opened", {
    boardId: id,
    kind: z.enum(["skill", "session", "fixed"]),
    concurrency: z.number(),
    team: teamSchema.optional(),
    /** For a fixed board: the catalog key that defines it, and the call that opened it. */
    source: z.object({ name: text, tool: text, callKey: id }).optional(),
  }),
  event("team-changed", { boardId: id, team: teamSchema }),
  event("drain-started", { boardId: id }),
  event("drain-ended", { boardId: id }),
  event("review-requested", { boardId: id }),
  /** With a `comment`, the plan was sent back. */
  event("review-decided", { boardId: id, comment: text.optional() }),
] as const;

const taskChangeShape = { boardId: id, taskId: id, status: taskStatusSchema };
const taskChangeEvent = event("task-change", taskChangeShape).and(taskChangeSchema);
const otherEvent = z.discriminatedUnion("type", [
  ...conversationEvents,
  ...sessionEvents,
  ...turnEvents,
  ...boardEvents,
]);

/** An event before the journal has numbered it. */
export type NewEvent = z.infer<typeof taskChangeEvent> | z.infer<typeof otherEvent>;
export type JournalEvent = NewEvent & { seq: number; at: number };
export type EventOf<Type extends NewEvent["type"]> = Extract<JournalEvent, { type: Type }>;

const stamp = z.object({ seq: z.number(), at: z.number(), type: text });
const taskChangeHead = event("task-change", taskChangeShape);

/** Checks an event read from storage or from the wire. The schemas change no value, so it is returned as it came. */
export function parseEvent(value: unknown): JournalEvent {
  if (stamp.parse(value).type === "task-change") {
    taskChangeHead.parse(value);
    taskChangeSchema.parse(value);
  } else {
    otherEvent.parse(value);
  }
  return value as JournalEvent;
}
