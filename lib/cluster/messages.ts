import { z } from "zod";
import { writeSchema } from "../runtime/execute.ts";
import { newsSchema } from "../runtime/feed.ts";

const id = z.string();

const resultSchema = z.union([
  z.looseObject({ ok: z.literal(true) }),
  z.object({ ok: z.literal(false), error: z.string(), taskId: id.optional(), hint: z.string().optional() }),
]);

const answerSchema = z.union([
  z.object({ result: resultSchema }),
  z.object({ error: z.object({ code: z.string().optional(), message: z.string() }) }),
]);
export type Answer = z.infer<typeof answerSchema>;

/** What nodes say to each other. Any of it can be lost, so each is either sent again or made up for by the store. */
export const messageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("news"), news: newsSchema }),
  z.object({ type: z.literal("write"), requestId: id, write: writeSchema }),
  z.object({ type: z.literal("answer"), requestId: id, answer: answerSchema }),
  /** The sender has become this conversation's writer. */
  z.object({ type: z.literal("claimed"), conversationId: id }),
  /** The sender has left its jobs in the queue. */
  z.object({ type: z.literal("leaving") }),
  /** Some of the sender's news was lost. */
  z.object({ type: z.literal("back") }),
]);
export type Message = z.infer<typeof messageSchema>;
