import { z } from "zod";

const text = z.string();

export const fileSchema = z.object({
  path: text,
  version: z.number(),
  size: z.number(),
  mediaType: text,
  source: z.enum(["attachment", "deliverable"]),
  blobId: text,
  /** The task that wrote it. */
  task: z.object({ boardId: text, taskId: text }).optional(),
});
export type StoredFile = z.infer<typeof fileSchema>;

export const delegateSchema = z.object({ worker: text, note: text.optional() });
export type Delegate = z.infer<typeof delegateSchema>;

export const agentSchema = z.object({
  name: text,
  description: text,
  prompt: text,
  tools: z.array(text),
  model: text.optional(),
  /** The worker that leads the board chose that model, and the skill did not. */
  inherits: z.boolean().optional(),
  visibility: z.object({ client: z.boolean(), history: z.boolean() }),
  contextSupply: z.literal("conversation").optional(),
});
export type Agent = z.infer<typeof agentSchema>;

/** Who can be assigned on a skill or fixed board. It is stored with the board, so an edit cannot break a drain. */
export const teamSchema = z.object({
  agents: z.array(agentSchema),
  /** Catalog keys, or on a fixed board the workers that are code. */
  tools: z.array(text),
  /** Takes unassigned tasks in place of the default worker. */
  floor: text.optional(),
  /** For agents that name no model. */
  model: text.optional(),
  /** The skills that it was made from. */
  skills: z.array(z.object({ name: text, arguments: text })),
});
export type Team = z.infer<typeof teamSchema>;

/** The author of what the engine itself tells a session. */
export const ENGINE = "musterboard";

export const inputSchema = z.object({
  /**
   * `message`: from the user. `task`: an assignment. `post`: from a coordinator. `round`: delegates' answers going back
   * out. `notice`: news of a board. `reminder`: from the engine, to the model alone. `answer` and `aside`: a
   * teammate's words and a board's small news, which wait for the next turn and start none.
   */
  kind: z.enum(["message", "task", "post", "round", "notice", "reminder", "answer", "aside"]),
  author: text,
  /** What a person reads. */
  text,
  /** What the model reads, where that is more. */
  prompt: text.optional(),
  files: z.array(text).optional(),
  /** The user wants to approve the plan before it starts. */
  review: z.boolean().optional(),
  about: z
    .object({
      news: z.enum(["completed", "errored", "cancelled", "asked", "drained", "rejected"]),
      boardId: text,
      taskId: text.optional(),
    })
    .optional(),
  /** The post that it waits to answer, in the session above. */
  postId: text.optional(),
  /** It passes on a message that came during a pause, and so is answered in spite of the pause. */
  exempt: z.boolean().optional(),
  round: z
    .object({ number: z.number(), question: text.optional(), answers: z.array(z.object({ author: text, text })) })
    .optional(),
});
export type Input = z.infer<typeof inputSchema>;

/** What a tool call, or a turn that cannot end yet, is waiting for. */
export const waitSchema = z.discriminatedUnion("on", [
  z.object({ on: z.literal("board"), boardId: text }),
  z.object({ on: z.literal("answer") }),
  z.object({ on: z.literal("approval"), tool: text, input: z.unknown(), reason: text }),
]);
export type WaitFor = z.infer<typeof waitSchema>;
