import { z } from "zod";
import { NO_BOARD } from "../delegation/add-task.ts";
import {
  addDelegate,
  delegatesTaking,
  delegationOf,
  removeDelegate,
  setFallback,
  whyUnavailable,
} from "../delegation/delegates.ts";
import { sessionPlace } from "../delegation/desk.ts";
import { sessionBoardGuidance } from "../delegation/guidance.ts";
import { taskCommands } from "../delegation/task-commands.ts";
import {
  type ActionResult,
  delegateActionSchemas,
  type TaskToolInput,
  type TaskToolName,
  taskToolSchemas,
} from "../journal/action-schema.ts";
import { delegateSchema } from "../journal/records.ts";
import { type TaskView, taskViews } from "../journal/snapshot.ts";
import type { Session } from "../journal/state.ts";
import type { Capability, FlowAction, FlowContext, Installation, TurnDefinition } from "./flow.ts";

export type SessionBoardKit = {
  /** For `uses`. Carries the nine task tools while the session files, and nothing otherwise. */
  tools: Capability;
  /** The nine as `<tool>_tasks`, and the four that manage delegates. */
  actions: Record<string, FlowAction>;
  /** `tasks`: the session's board as it stands. */
  resources: { tasks(context: FlowContext): TaskView[] };
  sessionStateShape: z.ZodRawShape;
  serverOwned: readonly string[];
  /** For `internal.actions`: wakes this turn when a task that the session filed ends. */
  entries(turn: TurnDefinition): { taskEnded: TurnDefinition };
  /** Whether one of the session's delegates takes tasks. */
  files(context: FlowContext): boolean;
  /** By worker id: the flow of each delegate that can take a task, and why each other cannot. */
  taskDelegates(context: FlowContext): { available: Record<string, string>; unavailable: Record<string, string> };
};

/** What a model below the chat would otherwise get wrong about its board. */
const reach: Partial<Record<Session["kind"], string>> = {
  task: "The task tools reach only your pieces, which have ids of their own. Never call them on the task that you were given.",
  post: "The user sees only your reply to a message, not your reply to a notice, so do not promise to report back.",
};

const sessionStateShape = { delegates: z.array(delegateSchema).optional(), fallback: z.string().nullish() };

export function defineSessionBoard({
  installation,
}: {
  installation: Installation;
  flowKind?: string;
}): SessionBoardKit {
  const files: SessionBoardKit["files"] = ({ engine }) =>
    delegatesTaking(engine.host, engine.session, "tasks").length > 0;
  const taskAction = <Name extends TaskToolName>(name: Name): FlowAction => ({
    inputSchema: taskToolSchemas[name],
    execute(input: TaskToolInput<Name>, context): ActionResult {
      const { host, session } = context.engine;
      if (!files(context)) return NO_BOARD;
      return taskCommands[name]({ host, session, by: "person", places: [sessionPlace(host, session)] }, input);
    },
  });
  const names = Object.keys(taskToolSchemas) as TaskToolName[];
  return {
    files,
    tools: ({ engine: { host, session } }) => {
      const place = sessionPlace(host, session);
      if (place.teammates.length === 0) return {};
      return { place, instructions: [sessionBoardGuidance(place, session.kind === "task"), reach[session.kind] ?? ""] };
    },
    actions: { ...Object.fromEntries(names.map((name) => [`${name}_tasks`, taskAction(name)])), ...delegateActions },
    resources: {
      tasks: ({ engine: { host, session } }) =>
        session.sessionBoard ? taskViews(host.state, session.sessionBoard) : [],
    },
    sessionStateShape,
    serverOwned: Object.keys(sessionStateShape),
    entries: (turn) => ({ taskEnded: turn }),
    taskDelegates(context) {
      const roster = installation.resources.roster(context);
      const result: ReturnType<SessionBoardKit["taskDelegates"]> = { available: {}, unavailable: {} };
      for (const { worker: id } of delegationOf(context.engine.host, context.engine.session).delegates) {
        const worker = roster.find((found) => found.id === id);
        const why = whyUnavailable(worker, "tasks");
        if (why) result.unavailable[id] = why;
        else if (worker) result.available[id] = worker.flow;
      }
      return result;
    },
  };
}

function delegateAction<Input>(
  inputSchema: z.ZodType<Input>,
  execute: (engine: FlowContext["engine"], input: Input) => ActionResult,
): FlowAction {
  return { inputSchema, execute: (input: Input, { engine }) => execute(engine, input) };
}

const schemas = delegateActionSchemas;
const delegateActions: Record<keyof typeof schemas, FlowAction> = {
  addDelegate: delegateAction(schemas.addDelegate, ({ host, session }, input) => addDelegate(host, session, input)),
  removeDelegate: delegateAction(schemas.removeDelegate, ({ host, session }, { worker }) =>
    removeDelegate(host, session, worker),
  ),
  setFallback: delegateAction(schemas.setFallback, ({ host, session }, { worker }) =>
    setFallback(host, session, worker),
  ),
  listDelegates: delegateAction(schemas.listDelegates, ({ host, session }) => ({
    ok: true,
    ...delegationOf(host, session),
  })),
};
