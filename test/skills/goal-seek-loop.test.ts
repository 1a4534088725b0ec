import { expect, test } from "vitest";
import { goalSeekLoop } from "../../lib/index.ts";
import { gate, runTeam, startTeam } from "../support/scripts.ts";
import { task, withTool } from "./fixed-board-setup.ts";

const loop = (options: Partial<Parameters<typeof goalSeekLoop>[0]>) =>
  withTool(
    goalSeekLoop({
      name: "seek",
      seed: [task("try0")],
      judge: ({ iteration }) =>
        iteration < 2 ? { decision: "replan", tasks: [task(`try${iteration}`)] } : { decision: "done" },
      ...options,
    }),
  );

test("a goal-seek loop drains and replans until its judge is content, across a restart, and gives only its final result", async () => {
  const slow = gate();
  const team = await startTeam({
    ...loop({ finalize: ({ tasks, goalMet }) => ({ best: tasks.get("try1")?.output, goalMet }) }),
    agent: (goal) => (goal === "try1" ? slow.passed : undefined),
  });
  await team.send();
  await team.reached("try0", "try1");
  await team.engine.restart();
  slow.open();
  await team.settled();
  expect(team.results()).toEqual([{ best: "did try1", goalMet: true }]);
  expect(team.worked()).toEqual(["try0", "try1", "try1"]);
});

test("a loop that runs out of iterations says that its goal was not met", async () => {
  const team = await runTeam(loop({ maxIterations: 2, judge: () => ({ decision: "continue" }) }));
  expect(team.results()).toMatchObject([{ iterations: 2, goalMet: false }]);
});

test.for([{ decision: "maybe" }, { decision: "replan" }])(
  "a judge that answers only $decision fails the tool",
  async (verdict) => {
    expect((await runTeam(loop({ judge: () => verdict as never }))).results()).toEqual([
      expect.stringMatching(/^bad_verdict/),
    ]);
  },
);
