import { textOf } from "../journal/reply.ts";
import type { Entry } from "../journal/state.ts";

const DELEGATING_CALLS = new Set(["addTask", "runBoard", "handOff", "loadSkill", "answerTask"]);

/**
 * The reply to a chat's last message, for a caller that wants no conversation: every delegate's answer under its name,
 * and the worker's own closing words. What it said while planning, or as single tasks ended, is left out.
 */
export function answerText(transcript: readonly Entry[]): string {
  const asked = transcript.findLastIndex((entry) => entry.type === "input" && entry.kind === "message");
  const entries = transcript.slice(asked + 1);
  const steps = entries.filter((entry) => entry.type === "step");
  const answers = entries.filter((entry) => entry.type === "input" && entry.kind === "answer");
  // A step with no call ends a turn. Notices are no guide: one can arrive in the middle of the turn before its own.
  const before = steps.findLastIndex(
    ({ calls }, at) =>
      (calls.length === 0 && at < steps.length - 1) || calls.some(({ name }) => DELEGATING_CALLS.has(name)),
  );
  const chosen = new Set<Entry>([...answers, ...steps.slice(before + 1).filter(wordsOf)]);
  const said = chosen.size > 0 ? entries.filter((entry) => chosen.has(entry)) : steps.filter(wordsOf).slice(-1);
  return said.map(wordsOf).join("\n\n");
}

function wordsOf(entry: Entry): string {
  if (entry.type === "input") return `${entry.author}:\n${entry.text.trim()}`;
  return entry.type === "step" ? textOf(entry.parts).trim() : "";
}
