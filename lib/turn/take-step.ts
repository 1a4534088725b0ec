import type { ConversationState, Instructions, Session } from "../journal/state.ts";
import type { OfferedTool } from "../models/types.ts";
import { callModel } from "./call-model.ts";
import { compact, keepFrom } from "./compact.ts";
import { sizeOf, toMessages } from "./history.ts";
import { imageMessages } from "./images.ts";
import { offeredSchema } from "./offered-schema.ts";
import type { TurnHost } from "./turn-host.ts";
import type { TurnTool } from "./turn-tool.ts";

export type TurnPlan = { model?: string; system: string; tools: ReadonlyMap<string, TurnTool> };

/** Three characters a token is on the safe side for prose and JSON, and a fifth of the window is left for the reply. */
const CHARACTERS_PER_WINDOW_TOKEN = 3 * 0.8;
const SMALLEST_ROOM = 2000;

const CUT_SHORT = {
  length: "length_cutoff: the reply reached the model's output limit before it was finished.",
  refusal: "model_refused: the model declined to answer, or its provider filtered the reply.",
};

/** One model call, or the summary that must come before it. Gives the reason when the turn cannot go on. */
export async function takeStep(
  host: TurnHost,
  session: Session,
  { model, system, tools: turnTools }: TurnPlan,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { history, compaction } = session;
  const tools = Array.from(turnTools, ([name, { description, inputSchema }]) => ({
    name,
    description,
    inputSchema: offeredSchema(inputSchema),
  }));
  const facts = host.models.facts(model);
  if (compaction?.contextTokens !== undefined && compaction.contextTokens !== facts.contextTokens) {
    // The room was fitted to a window that this session no longer has.
    host.emit({ type: "history-compacted", sessionId: session.id, upTo: compaction.upTo, summary: compaction.summary });
    return undefined;
  }
  const fingerprint = fingerprintOf({ system, tools });
  const window = Math.floor(facts.contextTokens * CHARACTERS_PER_WINDOW_TOKEN) - fingerprint.length;
  const room = Math.max(SMALLEST_ROOM, Math.min(window, compaction?.room ?? window));
  const size = sizeOf(history.slice(compaction?.upTo ?? 0)) + (compaction?.summary.length ?? 0);
  if (size > room && (room !== compaction?.room || keepFrom(session, room) > compaction.upTo)) {
    await compact(host, session, { model, room, signal });
    return undefined;
  }

  const messages = toMessages(history, compaction, await imageMessages(host, session, facts.seesImages));
  const sent = Math.min(size, room);
  const call = { model, system, messages, tools, signal, size: sent + fingerprint.length, live: true };
  const result = await callModel(host, session, call);
  if (!result) return undefined;

  const failure = result.ok ? (result.finish === "stop" ? undefined : CUT_SHORT[result.finish]) : result.message;
  // Of a reply that was cut short, the words are kept as partial work and the tool calls are not run.
  const parts = failure ? result.parts.filter((part) => part.type === "text") : result.parts;
  const { usage } = result;
  if (signal.aborted || (failure && parts.length === 0)) {
    host.emit({ type: "usage-recorded", sessionId: session.id, usage });
  } else {
    const instructionsId = recordInstructions(host, session, fingerprint, { system, tools });
    host.emit({ type: "step-finished", sessionId: session.id, model: result.model, parts, usage, instructionsId });
  }
  if (result.ok || result.failure !== "too-long" || sent <= SMALLEST_ROOM) return failure;
  await compact(host, session, { model, room: Math.max(SMALLEST_ROOM, Math.floor(sent / 2)), signal });
  return undefined;
}

const recorded = new WeakMap<ConversationState, Map<string, string>>();

function fingerprintOf({ system, tools }: Instructions): string {
  return tools.length === 0 ? system : system + JSON.stringify(tools);
}

function recordInstructions(
  host: TurnHost,
  session: Session,
  fingerprint: string,
  instructions: { system: string; tools: OfferedTool[] },
): string {
  const ids =
    recorded.get(host.state) ?? new Map(Array.from(host.state.instructions, ([id, old]) => [fingerprintOf(old), id]));
  recorded.set(host.state, ids);
  const id =
    ids.get(fingerprint) ??
    String(host.emit({ type: "instructions-recorded", sessionId: session.id, ...instructions }).seq);
  ids.set(fingerprint, id);
  return id;
}
