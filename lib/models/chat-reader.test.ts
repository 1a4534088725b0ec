import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { historyAfter, question, scriptedHarness } from "../../test/support/model-server/harness.ts";
import { deltaChunk } from "../../test/support/model-server/reply.ts";

const stream = (...deltas: object[]) => ({
  chunks: [...deltas.map((d) => deltaChunk(d)), deltaChunk({}, "tool_calls")],
});
const piece = (labels: object, name: string | undefined, input: string) => ({
  tool_calls: [{ ...labels, function: { name, arguments: input } }],
});
const whole = (labels: object, city: string) => [piece(labels, "weather", `{"city":"${city}"}`)];
const split = (first: object, rest: object, city: string, name?: string) => [
  piece(first, "weather", ""),
  piece(rest, name, '{"city":'),
  piece(rest, name, `"${city}"}`),
];
const zero = { index: 0 };

test.each([
  ["all at index 0", [whole({ ...zero, id: "a" }, "A"), whole({ ...zero, id: "b" }, "B")]],
  ["in pieces at index 0", [split({ ...zero, id: "a" }, zero, "A"), split({ ...zero, id: "b" }, zero, "B")]],
  ["in pieces without an index", [split({ id: "a" }, {}, "A"), split({ id: "b" }, {}, "B")]],
  ["without ids", [whole(zero, "A"), whole({ index: 1 }, "B")]],
  ["at index 0 without ids", [split(zero, zero, "A"), split(zero, zero, "B")]],
  ["with neither", [whole({}, "A"), whole({}, "B")]],
  ["with one id", [whole({ ...zero, id: "a" }, "A"), whole({ index: 1, id: "a" }, "B")]],
  ["named in every piece", [split(zero, zero, "A", "weather"), [piece(zero, "weather", "")], whole({ index: 1 }, "B")]],
  ["sent twice", [whole({ id: "a" }, "A"), whole({ id: "a" }, "A"), whole({ id: "b" }, "B")]],
  [
    "interleaved",
    [
      [piece({ ...zero, id: "a" }, "weather", '{"city":'), piece({ index: 1, id: "b" }, "weather", '{"city":')],
      [piece(zero, undefined, '"A"}'), piece({ index: 1 }, undefined, '"B"}')],
    ],
  ],
])("parallel calls %s each happen once, with ids unique in the session", async (_, deltas) => {
  const { step } = await scriptedHarness(() => stream(...deltas.flat()));
  const first = await step();
  const second = await step({ messages: historyAfter(first) });
  expect(first.parts).toMatchObject([{ input: '{"city":"A"}' }, { input: '{"city":"B"}' }]);
  const ids = [...first.parts, ...second.parts].map((part) => part.type === "tool-call" && part.toolCallId);
  expect(new Set(ids).size).toBe(4);
});

const signed = { extra_content: { google: { thought_signature: "opaque" } } };
const detail = { type: "reasoning.text", index: 0 };

test.each([
  ["Gemini's thought signature", whole({ id: "a", ...signed }, "A"), { tool_calls: [signed] }],
  ["DeepSeek's reasoning", [{ reasoning_content: "opaque" }, ...whole(zero, "A")], { reasoning_content: "opaque" }],
  ["Groq's reasoning", [{ reasoning: "opaque" }, ...whole(zero, "A")], { reasoning: "opaque" }],
  [
    "OpenRouter's details",
    [
      { reasoning: "Th", reasoning_details: [{ ...detail, text: "Th" }] },
      { reasoning: "ink", reasoning_details: [{ ...detail, text: "ink" }] },
      { reasoning_details: [{ ...detail, signature: "opaque" }] },
      ...whole(zero, "A"),
    ],
    { reasoning_details: [{ ...detail, text: "Think", signature: "opaque" }] },
  ],
])("%s goes back from the stored parts, once, and to its own model alone", async (_, deltas, expected) => {
  const { step, server } = await scriptedHarness(() => stream(...deltas));
  const messages = historyAfter(await step());
  await step({ messages });
  await step({ messages, model: "other/scripted" });
  expect(server.requests[1]?.messages[1]).toMatchObject(expected);
  expect(server.requests.map(({ raw }) => raw.split("opaque").length - 1)).toEqual([0, 1, 0]);
});

test.each(['{"city": "Par', "", "[1]", '"text"'])(
  "the arguments %j stay raw and make a valid next request",
  async (input) => {
    const { step } = await scriptedHarness(() => ({ calls: [{ name: "weather", input }] }));
    const first = await step();
    expect(first.parts).toMatchObject([{ input }]);
    expect(await step({ messages: historyAfter(first) })).toMatchObject({ ok: true });
  },
);

test("a reply with nothing to say is left out of later requests", async () => {
  const { step, server } = await scriptedHarness(() => ({ reasoning: "Hm", text: " " }));
  expect(await step({ messages: [...historyAfter(await step()), question] })).toMatchObject({ ok: true });
  expect(server.requests[1]?.messages.map(({ role }) => role)).toEqual(["user", "user"]);
});

// Replies recorded from real providers belong to another project, so whoever has them names their folder.
const recordings = process.env.RECORDED_STREAMS;
if (recordings) {
  const inCity = { location: "San Francisco" };
  test.each([
    ["deepseek", ["reasoning", "tool-call"], inCity, 83],
    ["groq", ["tool-call"], {}, 15],
    ["mistral", ["tool-call"], inCity, 22],
    ["xai", ["reasoning", "tool-call"], inCity, 222],
  ])("the stream recorded from %s yields its call", async (name, types, input, outputTokens) => {
    const chunks = readFileSync(join(recordings, `${name}-tool-call.jsonl`), "utf8")
      .trim()
      .split("\n");
    const result = await (await scriptedHarness(() => ({ chunks }))).step();
    expect(result).toMatchObject({ ok: true, usage: { outputTokens, estimatedCalls: 0 } });
    expect(result.parts.map((part) => part.type)).toEqual(types);
    const call = result.parts.find((part) => part.type === "tool-call");
    expect([call?.toolName, JSON.parse(call?.input ?? "")]).toEqual(["weather", input]);
  });
}
