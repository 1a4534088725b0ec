import { type Flow, type Installation, type TurnDefinition, type WorkerFlow, workerFlow } from "./flow.ts";
import { handOffs } from "./hand-off.ts";
import { routePost } from "./routing.ts";
import { defineSessionBoard } from "./session-board-kit.ts";

const installation: Installation = {
  session: (shape = {}) => ({ shape }),
  resources: { roster: ({ engine }) => [...engine.host.roster().values()] },
};

/** The built-in flows are made of the same kit as an app's own. */
function withSessionBoard(kind: string, base: TurnDefinition): WorkerFlow {
  return workerFlow((given) => {
    const board = defineSessionBoard({ installation: given, flowKind: kind });
    const run: TurnDefinition = { ...base, uses: [...(base.uses ?? []), board.tools] };
    return {
      kind,
      session: { ...given.session(board.sessionStateShape), serverOwned: [...board.serverOwned] },
      resources: { ...given.resources, ...board.resources },
      actions: { run, ...board.actions },
      internal: { actions: board.entries(run) },
    };
  });
}

const builtIn: Record<string, WorkerFlow> = {
  agent: withSessionBoard("agent", {}),
  coordinator: withSessionBoard("coordinator", { uses: [handOffs], route: routePost }),
};

/** The built-in flows and the app's own, by kind. Throws when one is wired wrong, so that it shows at start-up. */
export function installFlows(own: Record<string, WorkerFlow> = {}): Map<string, Flow> {
  const flows = new Map<string, Flow>();
  for (const [kind, { build }] of [...Object.entries(builtIn), ...Object.entries(own)]) {
    if (flows.has(kind)) throw new Error(`The flow "${kind}" is built in. Register yours under another name.`);
    const flow = build(installation);
    if (flow.kind !== kind)
      throw new Error(`The flow registered as "${kind}" has the kind "${flow.kind}". Make them equal.`);
    if (!flow.actions?.run) throw new Error(`The flow "${kind}" needs actions.run, the turn that answers a message.`);
    flows.set(kind, flow);
  }
  return flows;
}
