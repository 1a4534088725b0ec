import { z } from "zod";
import { fileSchema } from "../journal/records.ts";
import { snapshotSchema, taskViewSchema } from "../journal/snapshot.ts";
import { idempotencyHeaders } from "./action-operations.ts";
import type { Operation } from "./operation.ts";
import { afterQuery, exportQuery, fileQuery, listQuery, newSessionSchema, resumeHeaders } from "./request-schema.ts";
import { conversationSchema, createdSchema, okSchema, workerSchema } from "./response-schema.ts";

const text = z.string();
const anyObject = z.looseObject({});
const conversations = z.object({ conversations: z.array(conversationSchema) });

export const sessionOperations: Operation[] = [
  {
    route: "GET /workers",
    id: "listWorkers",
    summary: "The workers that you can open a chat with",
    answer: z.object({
      workers: z.array(workerSchema),
      defaultWorker: text.optional(),
      demo: z.boolean().describe("Whether the demo model answers, because no real one is connected."),
      problems: z.array(anyObject).describe("The files that have errors, for the owner."),
    }),
  },
  {
    route: "POST /sessions",
    id: "createSession",
    summary: "Open a conversation",
    headers: idempotencyHeaders,
    body: newSessionSchema,
    status: 201,
    answer: createdSchema,
  },
  {
    route: "GET /sessions",
    id: "listConversations",
    summary: "Your conversations, newest first",
    query: listQuery,
    answer: conversations,
  },
  { route: "GET /inbox", id: "listInbox", summary: "The conversations that wait for you", answer: conversations },
  { route: "GET /sessions/{id}", id: "getSnapshot", summary: "Where a session stands", answer: snapshotSchema },
  { route: "DELETE /sessions/{id}", id: "deleteConversation", summary: "Delete a conversation", answer: okSchema },
  {
    route: "GET /sessions/{id}/events",
    id: "followEvents",
    summary: "Follow a session and all under it",
    query: afterQuery,
    headers: resumeHeaders,
    answer: "text/event-stream",
  },
  {
    route: "GET /sessions/{id}/journal",
    id: "listEvents",
    summary: "The stored events, as one answer",
    query: afterQuery,
    answer: z.object({ events: z.array(z.looseObject({ seq: z.int(), at: z.number(), type: text, sessionId: text })) }),
  },
  {
    route: "GET /sessions/{id}/transcript",
    id: "getTranscript",
    summary: "A session's entries, whole",
    answer: z.object({ entries: z.array(z.looseObject({ id: text, type: z.enum(["input", "step", "note"]) })) }),
  },
  { route: "GET /sessions/{id}/tasks/{taskId}", id: "getTask", summary: "A task, whole", answer: taskViewSchema },
  {
    route: "GET /sessions/{id}/prompts/{stepId}",
    id: "getPrompt",
    summary: "What the model was sent in a step",
    answer: z.object({ model: text, system: text, tools: z.array(anyObject), messages: z.array(anyObject) }),
  },
  {
    route: "GET /sessions/{id}/export",
    id: "exportConversation",
    summary: "Download the whole conversation",
    query: exportQuery,
    answer: "*/*",
  },
  {
    route: "PUT /sessions/{id}/files/{path}",
    id: "uploadFile",
    summary: "Attach a file, or a new version of it",
    body: "application/octet-stream",
    status: 201,
    answer: fileSchema,
  },
  {
    route: "GET /sessions/{id}/files/{path}",
    id: "downloadFile",
    summary: "An attachment or a deliverable",
    query: fileQuery,
    answer: "*/*",
  },
];
