import { tool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { defineSessionBoard, workerFlow } from "../../lib/index.ts";
import { parseConfig } from "../../lib/runtime/config.ts";
import { wire } from "../../lib/runtime/wiring.ts";
import { file, lines, NINE_TOOLS, startCrew } from "./crew.ts";

const TEAM = { boss: "flow: own\ndelegates: [coder, helper, ghost]", coder: "", helper: "takes: posts" };

const CONFIG = `import { defineSessionBoard, workerFlow } from "musterboard";
import { z } from "zod";

const own = workerFlow((installation) => {
  const board = defineSessionBoard({ installation, flowKind: "own" });
  const run = { prompt: ({ state }) => "The project is " + state.project + ".", uses: [board.tools] };
  const inspect = {
    inputSchema: z.object({}),
    execute: (_input, context) => ({
      ok: true,
      files: board.files(context),
      ...board.taskDelegates(context),
      tasks: context.resources.tasks.map((task) => task.id),
      roster: context.resources.roster.map((worker) => worker.id),
    }),
  };
  return {
    kind: "own",
    session: {
      ...installation.session({ ...board.sessionStateShape, project: z.string().optional() }),
      serverOwned: [...board.serverOwned],
    },
    resources: { ...installation.resources, ...board.resources },
    actions: { run, inspect, ...board.actions },
    internal: { actions: board.entries({ ...run, prompt: "You were woken." }) },
  };
});

export default { flows: { own } };
`;

test("a flow in muster.config.ts gets tools, actions, resources, state and a wake turn from the kit", async () => {
  const { engine, sentTo } = await startCrew(
    TEAM,
    { boss: ({ asked }) => asked && file("a") },
    { files: { "muster.config.ts": CONFIG } },
  );
  const open = (state: Record<string, unknown>) =>
    engine.node.runtime.createSession({ ownerId: "owner", worker: "boss", state });
  await expect(open({ delegates: [] })).rejects.toThrow(/delegates is kept by the server/);
  const chat = engine.session((await open({ project: "Kite" })).id);
  await chat.say("Go");
  expect(sentTo("boss")).toMatchObject([
    { tools: NINE_TOOLS, system: expect.stringContaining("The project is Kite.") },
    {},
    { notice: expect.stringContaining("Did a"), system: expect.stringContaining("You were woken.") },
  ]);
  expect(await chat.act("listTasks_tasks")).toMatchObject({ tasks: [{ id: "a" }] });
  expect(await chat.act("inspect")).toEqual({
    ok: true,
    files: true,
    tasks: ["a"],
    roster: ["boss", "coder", "helper"],
    available: { coder: "agent" },
    unavailable: { helper: "takes posts only", ghost: "is not on the roster" },
  });
  await chat.act("removeDelegate", { worker: "coder" });
  await chat.say("And now?");
  expect([(await chat.act("inspect")).files, sentTo("boss").at(-1)?.tools]).toEqual([false, []]);
});

test("a flow without the kit has no task tools or actions whatever its delegates, but can work a task", async () => {
  const own = workerFlow(() => ({ kind: "own", actions: { run: {} } }));
  const { engine, chat, sentTo } = await startCrew(
    { ...TEAM, top: "delegates: [boss]" },
    {},
    { config: { flows: { own } } },
  );
  await chat.say("Go");
  expect(sentTo("boss")[0].tools).toEqual([]);
  expect(await chat.act("addTask_tasks", { goal: "g" })).toEqual({ ok: false, error: "no_delegation_board" });
  const top = await engine.chat("top");
  await top.act("addTask_tasks", { goal: "it" });
  expect((await top.settled()).boards[0].tasks).toMatchObject([{ output: "Did it" }]);
});

const addTask = tool({ inputSchema: z.object({}), execute: () => "Added" });

test.each([
  ["composes the kit's tools twice", (tools) => ({ uses: [tools, tools] })],
  ["brings an addTask of its own beside the kit", (tools) => ({ uses: [tools], tools: { addTask } })],
])("a flow that %s has its turn refused before any model call", async (_title, turn) => {
  const own = workerFlow((installation) => ({
    kind: "own",
    actions: { run: turn(defineSessionBoard({ installation }).tools) },
  }));
  const { engine, chat } = await startCrew(TEAM, {}, { config: { flows: { own } } });
  const seen = await chat.say("Go");
  expect([seen.outcome, lines(seen)[1]]).toEqual(["failed", expect.stringMatching(/duplicate_tool: .*"addTask"/)]);
  expect(engine.model.requests).toEqual([]);
});

test.each([
  ["agent", { kind: "agent", actions: { run: {} } }, /is built in/],
  ["own", { kind: "other", actions: { run: {} } }, /Make them equal/],
  ["own", { kind: "own", actions: {} }, /needs actions.run/],
])("a flow that is wired wrong is refused at start-up: %s, %j", (name, flow, error) => {
  expect(() => wire(parseConfig({ flows: { [name]: workerFlow(() => flow) } }))).toThrow(error);
});
