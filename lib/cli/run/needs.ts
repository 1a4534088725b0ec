import { titleOf } from "../../board/board.ts";
import { statusOf } from "../../journal/activity.ts";
import { chatOf, sessionAt } from "../../journal/lookup.ts";
import { type Need, needsOf } from "../../journal/needs.ts";
import type { ConversationState } from "../../journal/state.ts";
import { oneLine } from "../printable.ts";

export type Decision = { name: string; input?: object };
/** `decide` gives nothing for a reply that it cannot read, and the person is asked again. */
export type Question = { prompt: string; decide(reply: string): Decision | undefined };

const yes = (reply: string): boolean => /^y(es)?$/i.test(reply);
const no = (reply: string): boolean => /^no?$/i.test(reply);

export function keyOf(need: Need): string {
  const { kind, sessionId, text } = need;
  return JSON.stringify([kind, sessionId, "task" in need && need.task.id, "wait" in need && need.wait.key, text]);
}

/** What to put to the person now. Whoever filed a task gets the first try at its question, and may pass it up. */
export function nextNeed(state: ConversationState): Need | undefined {
  const depthOf = ({ sessionId }: Need): number => sessionAt(state, sessionId).depth;
  return needsOf(state)
    .sort((one, other) => depthOf(one) - depthOf(other))
    .find(({ kind, sessionId }) => {
      const filer = sessionAt(state, sessionId);
      return (
        kind === "approval" || (kind === "question" && !filer.turn) || statusOf(state, chatOf(state)) === "waiting"
      );
    });
}

export function describeNeed(state: ConversationState, need: Need): string {
  switch (need.kind) {
    case "question":
      return `${need.task.assignee ?? "A worker"} asks, about "${oneLine(titleOf(need.task))}":\n${need.text}`;
    case "approval": {
      const { worker } = sessionAt(state, need.sessionId);
      return `${worker} needs approval for ${need.text}\n${JSON.stringify(need.wait.input ?? {}, null, 2)}`;
    }
    case "review":
      return [need.text, ...[...need.board.held].map((task) => `  ${task.id} ${oneLine(titleOf(task))}`)].join("\n");
    case "pause":
      return need.text;
  }
}

export function questionFor(need: Need): Question {
  switch (need.kind) {
    case "question":
      return {
        prompt: "Your answer: ",
        decide: (answer) => (answer ? { name: "answerTask", input: { taskId: need.task.id, answer } } : undefined),
      };
    case "approval":
      return {
        prompt: "Allow it? [y]es, [n]o, [a]lways in this conversation: ",
        decide(reply) {
          const decision = yes(reply) ? "once" : no(reply) ? "no" : /^a(lways)?$/i.test(reply) && "always";
          return decision ? { name: "decideApproval", input: { key: need.wait.key, decision } } : undefined;
        },
      };
    case "review":
      return {
        prompt: "Start it? [y]es, or say what to change: ",
        decide(comment) {
          const boardId = need.board.id;
          if (yes(comment)) return { name: "approvePlan", input: { boardId } };
          return comment ? { name: "rejectPlan", input: { boardId, comment } } : undefined;
        },
      };
    case "pause":
      return {
        prompt: "Continue? [y]es, [n]o and leave it paused: ",
        decide: (reply) => (yes(reply) ? { name: "resume" } : no(reply) ? LEAVE : undefined),
      };
  }
}

/** The person leaves the run waiting. */
export const LEAVE: Decision = { name: "leave" };
