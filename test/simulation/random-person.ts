import { type Need, needsOf } from "../../lib/journal/needs.ts";
import type { ConversationState } from "../../lib/journal/state.ts";
import type { Dice } from "./dice.ts";
import { SKILL_ASSIGNEES, WORKERS } from "./team.ts";

export type Action = { sessionId: string; name: string; input: object };

/** Anything that a person can press or send, at any depth, whether or not it makes sense just now. */
export function randomAction(dice: Dice, state: ConversationState, serial: number): Action {
  const placed = [...state.boards.values()].flatMap((board) =>
    Array.from(board.tasks.values(), (task) => ({ board, task })),
  );
  const open = placed.filter(({ task }) => task.endedAt === undefined);
  const pending = open.filter(({ task }) => task.status === "pending" || task.status === "blocked");
  const needs = needsOf(state);
  const inSession = (name: string, input: object = {}): Action => {
    const sessionId = dice.percent(70) ? state.id : dice.pick([...state.sessions.keys()]);
    return { sessionId, name, input };
  };
  const onTask = (among: typeof placed, name: string, input: object = {}): Action => {
    const { board, task } = dice.pick(among.length > 0 ? among : placed);
    return { sessionId: board.sessionId, name, input: { taskId: task.id, boardId: board.id, ...input } };
  };
  const any = Math.min(1, placed.length);
  const assignee = dice.pick([...WORKERS, ...WORKERS, ...SKILL_ASSIGNEES]);
  const goal = `Goal by hand ${serial}`;
  return dice.choose<Action>([
    [12, () => inSession("run", { message: `Message ${serial}`, review: dice.percent(20) })],
    [Math.min(1, needs.length) * 30, () => decide(dice, dice.pick(needs), serial)],
    [4, () => inSession("addTask_tasks", { goal, assignee })],
    [2, () => inSession(dice.pick(["addDelegate", "removeDelegate"]), { worker: dice.pick(WORKERS) })],
    [2, () => inSession("retry")],
    [2, () => inSession("stop")],
    [any * 12, () => onTask(placed, "rerunTask")],
    [any * 2, () => onTask(placed, "addTask", { goal, assignee })],
    [any * 6, () => onTask(open, "cancelTask")],
    [any * 5, () => onTask(pending, dice.pick(["blockTask", "blockTask", "unblockTask"]))],
    [any * 5, () => onTask(open, "editTask", { assignee: dice.percent(40) ? null : assignee })],
    [any * 2, () => onTask(pending, "editTask", { deps: dice.percent(50) ? [] : [dice.pick(placed).task.id] })],
    [any * 2, () => onTask(open, "failTask_tasks", { error: "Failed by hand" })],
    [any * 2, () => onTask(open, "completeTask_tasks", { output: "Done by hand" })],
  ]);
}

/** The action that meets a need. */
export function decide(dice: Dice, need: Need, serial: number): Action {
  const { sessionId } = need;
  switch (need.kind) {
    case "pause":
      return { sessionId, name: "resume", input: {} };
    case "question":
      return { sessionId, name: "answerTask", input: { taskId: need.task.id, answer: `Answer ${serial}` } };
    case "approval":
      return { sessionId, name: "decideApproval", input: { key: need.wait.key, decision: dice.pick(["once", "no"]) } };
    case "review": {
      const name = dice.percent(70) ? "approvePlan" : "rejectPlan";
      return { sessionId, name, input: { boardId: need.board.id, comment: "Think again" } };
    }
  }
}
