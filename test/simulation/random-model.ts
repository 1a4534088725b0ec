import { wakingFailure } from "../../lib/delegation/split.ts";
import type { ReplyPart } from "../../lib/journal/reply.ts";
import type { Session } from "../../lib/journal/state.ts";
import { noUsage } from "../../lib/journal/usage.ts";
import type { StepFailure, StepRequest, StepResult } from "../../lib/models/types.ts";
import type { Dice } from "./dice.ts";
import { SKILL_ASSIGNEES, WORKERS } from "./team.ts";

type Call = [name: string, input: object];

/** A model that does anything its tools allow, sensible or not. Each reply's text is unique, by `serial`. */
export function randomReply(dice: Dice, request: StepRequest, session: Session, serial: number): StepResult {
  const has = (name: string): number => Number(request.tools.some((tool) => tool.name === name));
  const tasks = session.boards.flatMap((board) => [...board.tasks.values()]);
  const open = tasks.filter((task) => task.endedAt === undefined);
  const asking = open.filter((task) => task.question !== undefined);
  const taskId = dice.pick(dice.percent(80) ? open : tasks)?.id ?? session.task?.taskId ?? "t_1";
  const calling = (...calls: Call[]): StepResult => plainReply(serial, calls);
  const failing = (failure: StepFailure): StepResult => ({
    ...plainReply(serial),
    parts: [],
    ok: false,
    failure,
    message: "Scripted failure",
  });

  function plan(): StepResult {
    const onSkill = session.kind === "agent" || (has("runBoard") && dice.percent(60));
    const assignees = onSkill ? [...SKILL_ASSIGNEES, undefined] : ["lead", "lead", "lead", "coder", "desk", undefined];
    const wide = dice.percent(3);
    const known = onSkill ? [] : [...(session.sessionBoard?.tasks.keys() ?? [])].slice(-3);
    const calls = Array.from({ length: wide ? 19 : 1 + dice.below(3) }, (_, index): Call => {
      const id = `p${serial}_${index}`;
      const deps = known.filter(() => !wide && dice.percent(30));
      known.push(id);
      const goal = dice.percent(10) ? "The same again" : `Goal ${id}`;
      return ["addTask", { id, goal, deps, assignee: wide && !onSkill ? "lead" : dice.pick(assignees) }];
    });
    return calling(...calls, ...(onSkill && dice.percent(85) ? [["runBoard", {}] as Call] : []));
  }
  const steer = (): Call =>
    dice.pick<Call>([
      ["cancelTask", { taskId }],
      ["blockTask", { taskId }],
      ["failTask", { taskId, error: "Given up" }],
      ["completeTask", { taskId, output: "By hand" }],
      ["assignTask", { taskId, assignee: dice.pick([...WORKERS, ...SKILL_ASSIGNEES]) }],
      ["updateTask", { taskId, patch: { priority: dice.below(3) } }],
      ["listTasks", {}],
    ]);
  const ask: Call = ["parkOnQuestion", { question: `Question ${serial}` }];
  const answer = (): Call => ["answerTask", { taskId: dice.pick(asking).id, answer: `Answer ${serial}` }];
  const handOff = (): Call => ["handOff", { worker: dice.pick(WORKERS), message: `Post ${serial}` }];
  if (request.system.startsWith("You route") && dice.percent(80)) {
    return { ...plainReply(serial), parts: [{ type: "text", text: dice.pick([...WORKERS, "none"]) }] };
  }
  const fresh = request.messages.at(-1)?.role === "user";
  // A piece fails for good only by failing twice, which chance alone seldom brings about.
  const failedBefore =
    session.depth > 1 && request.messages.some((sent) => "text" in sent && sent.text.includes("An earlier attempt"));
  return dice.choose<StepResult>([
    [failedBefore ? 300 : 0, () => failing("rejected")],
    [session.depth > 1 && fresh ? 50 : 0, () => failing("rejected")],
    [session.kind === "task" && fresh && session.turn && wakingFailure(session.turn) ? has("addTask") * 150 : 0, plan],
    [
      has("loop") * (session.kind === "chat" ? 12 : 2),
      () => calling(["loop", {}], ...(dice.percent(20) ? [steer()] : [])),
    ],
    [fresh ? 25 : 90, () => plainReply(serial)],
    [has("addTask") * (fresh ? 50 : 4), plan],
    [has("addTask") * 10, () => calling(steer(), ...(dice.percent(30) ? [steer()] : []))],
    [has("answerTask") * asking.length * 30, () => calling(answer(), ...(dice.percent(20) ? [steer()] : []))],
    [
      has("parkOnQuestion") * 10,
      () => calling(ask, ...(dice.percent(20) ? [dice.pick<Call>([ask, ["stamp", {}]])] : [])),
    ],
    [has("runBoard") * 3, () => calling(["runBoard", {}])],
    [has("handOff") * 10, () => calling(handOff(), ...(dice.percent(20) ? [handOff()] : []))],
    [has("stamp") * 5, () => calling([dice.pick(["stamp", "stamp", "gated"]), {}])],
    [session.kind === "task" && !has("addTask") ? 25 : 9, () => failing("rejected")],
    [1, () => failing("key")],
    [1, () => ({ ...plainReply(serial), parts: [] })],
    [1, () => ({ ...plainReply(serial), ok: true, finish: "length" })],
  ]);
}

export function plainReply(serial: number, calls: Call[] = []): StepResult {
  const parts = calls.map(
    ([toolName, input], index): ReplyPart => ({
      type: "tool-call",
      toolName,
      toolCallId: `c${serial}_${index}`,
      input: JSON.stringify(input),
    }),
  );
  const usage = { ...noUsage(), calls: 1, inputTokens: 10, outputTokens: 1 };
  return {
    ok: true,
    finish: "stop",
    model: "sim",
    usage,
    parts: [{ type: "text", text: `Reply ${serial}` }, ...parts],
  };
}
