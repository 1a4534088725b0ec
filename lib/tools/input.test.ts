import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { jsonSchemaOf, parseInput, repairInput } from "./input.ts";

const task = z.object({
  goal: z.string(),
  deps: z.array(z.string()).optional(),
  priority: z.int().optional(),
  urgent: z.boolean().optional(),
  owner: z.string().nullable().optional(),
  limits: z.object({ usd: z.number(), sizes: z.array(z.number()).optional() }).optional(),
  input: z.unknown().optional(),
});
const nested = (levels: number) => `${"[".repeat(levels)}${"]".repeat(levels)}`;

describe("values sent as strings", () => {
  test.each([
    ["a list as JSON text", { deps: '["t_1"]' }, { deps: ["t_1"] }],
    ["a lone value for a list", { deps: "t_1" }, { deps: ["t_1"] }],
    ["an empty string for a list", { deps: "" }, {}],
    ["a number as text", { priority: " 2" }, { priority: 2 }],
    ["a boolean as text", { urgent: "False" }, { urgent: false }],
    ["a number for text", { deps: [1] }, { deps: ["1"] }],
    ["null for an optional field", { deps: null, priority: "null" }, {}],
    ["slips inside JSON text", { limits: '{"usd":"1.5","sizes":"3"}' }, { limits: { usd: 1.5, sizes: [3] } }],
  ])("accepts %s", (_, sent, meant) => {
    expect(parseInput(task, { goal: "g", ...sent })).toEqual({ ok: true, value: { goal: "g", ...meant } });
  });

  test("leaves text, an allowed null and a field of unknown type alone", () => {
    const sent = { goal: '["a"]', owner: null, input: '{"n":"1"}' };
    expect(parseInput(task, { ...sent, priority: "1" })).toEqual({ ok: true, value: { ...sent, priority: 1 } });
  });

  test("takes no input as an empty object", () => {
    for (const sent of [undefined, null, ""]) expect(parseInput(z.object({}), sent)).toEqual({ ok: true, value: {} });
  });

  test("follows references and tagged unions", () => {
    const tree = z.object({
      size: z.number(),
      get children() {
        return z.array(tree).optional();
      },
    });
    const shape = z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("tree"), value: tree }),
      z.object({ kind: z.literal("text"), value: z.string() }),
    ]);
    expect(parseInput(shape, { kind: "tree", value: { size: "1", children: { size: "2" } } })).toEqual({
      ok: true,
      value: { kind: "tree", value: { size: 1, children: [{ size: 2 }] } },
    });
  });
});

test.each([
  ["broken JSON", { goal: "g", deps: '["t_1"' }, /^invalid_input: deps: broken JSON/],
  ["a list under an unknown name", { goal: "g", dependsOn: ["t_1"] }, /^invalid_input: dependsOn: no such field.*deps/],
  ["a list under an unknown name as text", { goal: "g", after: '["t_1"]' }, /^invalid_input: after: no such field/],
  ["a list where one value belongs", { goal: ["a", "b"] }, /^invalid_input: goal: expected string/],
  ["a missing field", { goal: null }, /^invalid_input: goal: /],
  ["a wrong item", { goal: "g", limits: { usd: 1, sizes: [1, "x"] } }, /^invalid_input: limits\.sizes\[1\]: /],
  ["deep nesting", { goal: "g", input: JSON.parse(nested(64)) }, /^invalid_input: .* 64 levels/],
  ["deep nesting as text", `{"goal":"g","input":${nested(100_000)}}`, /^invalid_input: .* 64 levels/],
])("refuses %s and names the cause", (_, sent, error) => {
  expect(parseInput(task, sent)).toEqual({ ok: false, error: expect.stringMatching(error) });
});

test("a __proto__ key stays a plain key", () => {
  const repaired = repairInput(jsonSchemaOf(task), '{"goal":"g","__proto__":{"admin":true}}');
  expect(repaired.ok && Object.getPrototypeOf(repaired.value)).toBe(Object.prototype);
});

test("the JSON schema is compact, and made once", () => {
  const schema = z.object({ count: z.int(), mail: z.email().optional() });
  expect(jsonSchemaOf(schema)).toEqual({
    type: "object",
    properties: { count: { type: "integer" }, mail: { type: "string", format: "email" } },
    required: ["count"],
  });
  expect(jsonSchemaOf(schema)).toBe(jsonSchemaOf(schema));
});

describe("properties", () => {
  const seeded = { seed: 7, numRuns: 500 };
  const valid = fc.record(
    {
      goal: fc.string(),
      deps: fc.array(fc.string()),
      priority: fc.integer(),
      urgent: fc.boolean(),
      limits: fc.record({ usd: fc.nat().map((cents) => cents / 100), sizes: fc.array(fc.integer()) }),
    },
    { requiredKeys: ["goal"] },
  );

  test("any mix of fields sent as JSON text parses to what was meant", () => {
    fc.assert(
      fc.property(valid, fc.subarray(["deps", "priority", "urgent", "limits"]), fc.boolean(), (meant, keys, whole) => {
        const sent = { ...meant, ...Object.fromEntries(keys.map((key) => [key, JSON.stringify(meant[key] ?? null)])) };
        expect(parseInput(task, whole ? JSON.stringify(sent) : sent)).toEqual({ ok: true, value: meant });
      }),
      seeded,
    );
  });

  test("any input gives a valid value that keeps its list, or a coded error, and is not changed", () => {
    const field = fc.oneof(fc.jsonValue(), fc.json(), fc.array(fc.string()));
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom(...Object.keys(task.shape)), field), (fields) => {
        const sent = { goal: "g", ...fields };
        const before = JSON.stringify(sent);
        const result = parseInput(task, sent);
        expect(JSON.stringify(sent)).toBe(before);
        if (!result.ok) expect(result.error).toMatch(/^invalid_input: /);
        else if (Array.isArray(sent.deps)) expect(result.value.deps).toHaveLength(sent.deps.length);
        else expect(task.safeParse(result.value).success).toBe(true);
      }),
      seeded,
    );
  });
});
