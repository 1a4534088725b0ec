import { z } from "zod";
import type { JournalEvent } from "./events.ts";
import type { Team } from "./records.ts";
import type { ReplyPart } from "./reply.ts";

/** How much of an input, output or tool call travels with its event. The whole is fetched on demand. */
const PREVIEW = 240;

/** A step in flight. It is sent as `event: progress` with no id, and is never stored. */
export const progressSchema = z.object({
  sessionId: z.string(),
  /** Drop what has streamed so far before adding this. A stored `step-finished` or `turn-ended` drops it too. */
  reset: z.boolean(),
  text: z.string(),
  reasoning: z.string(),
  /** Why the call is held back, such as a rate limit. */
  waiting: z.string().optional(),
});
export type Progress = z.infer<typeof progressSchema>;

/**
 * An event as clients get it. It folds to the same statuses, boards and chat, without prompts, providers' opaque data,
 * long values, or the words of any session but the chat.
 */
export function toWire(event: JournalEvent): JournalEvent {
  const inChat = !event.sessionId.includes(".");
  switch (event.type) {
    case "task-change":
      if ("output" in event) return { ...event, output: preview(event.output) };
      return "input" in event ? { ...event, input: preview(event.input) } : event;
    case "step-finished":
      return { ...event, parts: event.parts.flatMap((part) => wirePart(part, inChat)) };
    case "call-finished":
      return { ...event, text: inChat ? cut(event.text) : "" };
    case "input-queued": {
      const { prompt: _prompt, round: _round, ...input } = event.input;
      return { ...event, input: inChat ? input : { ...input, text: "" } };
    }
    case "inputs-heard":
      return { ...event, heard: event.heard.map(({ id }) => ({ id })) };
    case "instructions-recorded":
      return { ...event, system: "", tools: [] };
    case "board-opened":
      return { ...event, team: event.team && wireTeam(event.team) };
    case "team-changed":
      return { ...event, team: wireTeam(event.team) };
    case "skill-activated":
      return { ...event, arguments: "" };
    case "history-compacted":
      return { ...event, summary: "" };
    case "post-answered":
      return { ...event, answer: undefined };
    case "command-recorded":
      return { ...event, key: "", result: undefined };
    default:
      return event;
  }
}

/** Any value as text: a string as it is, anything else as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

function wirePart(part: ReplyPart, inChat: boolean): ReplyPart[] {
  if (part.type === "tool-call") {
    const { toolCallId, toolName } = part;
    return [{ type: "tool-call", toolCallId, toolName, input: inChat ? cut(part.input) : "" }];
  }
  return part.type === "text" && inChat ? [{ type: "text", text: part.text }] : [];
}

function wireTeam(team: Team): Team {
  return { ...team, skills: [], agents: team.agents.map((agent) => ({ ...agent, prompt: "" })) };
}

function preview(value: unknown): unknown {
  const text = asText(value);
  return text.length > PREVIEW ? cut(text) : value;
}

function cut(text: string): string {
  return text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text;
}
