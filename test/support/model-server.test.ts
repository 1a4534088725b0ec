import { expect, test } from "vitest";
import { historyAfter, question, scriptedHarness } from "./model-server/harness.ts";

test("the scripted server refuses a tool call without a result, and a result without a call", async () => {
  const { step } = await scriptedHarness(() => ({ calls: [{ name: "weather", id: "call_1" }] }));
  const history = historyAfter(await step());
  for (const missing of ["tool", "assistant"]) {
    const messages = [...history.filter(({ role }) => role !== missing), question];
    expect(await step({ messages })).toMatchObject({ failure: "rejected", message: expect.stringContaining("call_1") });
  }
});
