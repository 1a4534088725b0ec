import { expect, test } from "vitest";
import { call, startTeam, wordTool } from "../../test/support/scripts.ts";

test("a key in a tool's result or error reaches neither the journal nor the model", async () => {
  const key = "sk-test-0123456789abcdef";
  const execute = async ({ word }) => {
    if (word === "fail") throw new Error(`Refused ${key}`);
    return { found: [{ [key]: `It is ${key}` }] };
  };
  const team = await startTeam({
    config: { tools: { leak: { ...wordTool().tool, execute } } },
    lead: [[call("leak", { word: "a" }), call("leak", { word: "fail" })]],
  });
  team.settings.update({ providers: { openai: { apiKey: key } } });
  await team.say("Go");
  expect(team.results()).toEqual([
    { found: [{ "[key hidden]": "It is [key hidden]" }] },
    expect.stringContaining("Refused [key hidden]"),
  ]);
  expect(JSON.stringify(await team.engine.node.store.journal.read(team.id))).not.toContain(key);
});
