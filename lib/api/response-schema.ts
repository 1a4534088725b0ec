import { z } from "zod";
import type { ApiToken, Invitation, Member, User } from "../access/types.ts";
import type { ActionResult, Refusal } from "../journal/action-schema.ts";
import type { WorkerSummary } from "../server/types.ts";
import type { ConversationSummary } from "../store/types.ts";

// Each is held to the type that its route answers with.

const text = z.string();
const time = z.number().describe("Epoch milliseconds.");

export const okSchema = z.object({ ok: z.literal(true) });
export const createdSchema = z.object({ id: text });

export const refusalSchema = z.object({
  ok: z.literal(false),
  error: text.describe("A code, a colon and the cause."),
  taskId: text.optional(),
  hint: text.optional(),
}) satisfies z.ZodType<Refusal>;

export const actionResultSchema = z.union([okSchema.loose(), refusalSchema]) satisfies z.ZodType<ActionResult>;

export const conversationSchema = z.object({
  id: text,
  ownerId: text,
  worker: text,
  title: text,
  createdAt: time,
  updatedAt: time,
  status: z.enum(["working", "waiting", "idle"]),
  inbox: z.array(z.object({ kind: z.enum(["question", "approval", "review", "pause"]), sessionId: text, text })),
  match: text.optional().describe("The text around a search's hit."),
}) satisfies z.ZodType<ConversationSummary>;

export const workerSchema = z.object({
  id: text,
  team: text.optional(),
  description: text,
  flow: text,
  delegates: z.array(text),
  takes: z.enum(["posts", "tasks", "both"]),
  skills: z.array(z.object({ name: text, description: text, argumentHint: text.optional() })),
}) satisfies z.ZodType<WorkerSummary>;

export const userSchema = z.object({
  id: text,
  name: text,
  email: text.optional(),
  role: z.enum(["owner", "member"]),
}) satisfies z.ZodType<User>;

export const memberSchema = z.object({
  id: text,
  name: text,
  email: text,
  createdAt: time,
  monthlyCap: z.number().optional().describe("US dollars."),
  spent: z.number().describe("US dollars this month."),
}) satisfies z.ZodType<Member>;

export const invitationSchema = z.object({
  id: text,
  email: text.optional(),
  createdAt: time,
  expiresAt: time,
}) satisfies z.ZodType<Invitation>;

export const tokenSchema = z.object({ id: text, name: text, createdAt: time }) satisfies z.ZodType<ApiToken>;
