import { jsonSchema, tool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { callTool, toolContext } from "../../test/support/tool-context.ts";
import { fromAiTool } from "./from-ai-tool.ts";

const inputSchema = z.object({ n: z.number() });
const returning = (output: unknown) => fromAiTool(tool({ inputSchema, execute: async () => output }));

test.each([
  ["Zod", inputSchema],
  ["JSON", jsonSchema({ type: "object", properties: { n: { type: "number" } }, required: ["n"] })],
])("input is repaired and checked against a %s schema", async (_, schema) => {
  const double = fromAiTool(tool({ inputSchema: schema, execute: ({ n }) => n * 2 }));
  expect(await callTool(double, { n: "2" })).toBe(4);
  await expect(callTool(double, { n: "two" })).rejects.toThrow(/^invalid_input: n: /);
});

test("a tool is read-only only when it says so", () => {
  expect(returning(1).readOnly).toBe(false);
  expect(fromAiTool({ inputSchema, execute: () => 1, readOnly: true }).readOnly).toBe(true);
});

test("needsApproval decides call by call", async () => {
  const pay = fromAiTool(tool({ inputSchema, needsApproval: ({ n }) => n > 100, execute: () => "paid" }));
  expect(await pay.approval?.({ n: 5 }, toolContext())).toBeUndefined();
  expect(await pay.approval?.({ n: 500 }, toolContext())).toMatch(/approval/);
});

test("a streaming tool's result is its last value", async () => {
  async function* execute() {
    yield "working";
    yield "done";
  }
  expect(await callTool(fromAiTool(tool({ inputSchema, execute })), { n: 1 })).toBe("done");
});

test("output becomes JSON without losing its contents", async () => {
  const output = { big: 10n, day: new Date(0), map: new Map([["a", new Set([1])]]) };
  expect(await callTool(returning(output), { n: 1 })).toEqual({
    big: "10",
    day: "1970-01-01T00:00:00.000Z",
    map: { a: [1] },
  });
  expect(await callTool(returning(undefined), { n: 1 })).toBeNull();
  const loop: unknown[] = [];
  loop.push(loop);
  await expect(callTool(returning(loop), { n: 1 })).rejects.toThrow(/^invalid_output: the tool ran/);
});

test("a tool that cannot run is refused at once", () => {
  expect(() => fromAiTool(tool({ inputSchema }))).toThrow(/execute/);
});
