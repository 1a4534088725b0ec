import { expect, test } from "vitest";
import { answerText } from "./answer.ts";

const input = (kind: string, text = "", author = "") => ({ type: "input", kind, text, author });
const step = (text: string, ...calls: string[]) => ({
  type: "step",
  parts: [{ type: "text", text }],
  calls: calls.map((name) => ({ name })),
});

test.for([
  ["planning is left out", [step("Planning.", "addTask", "runBoard"), step("Done.")], "Done."],
  ["a report before a last call is kept", [step("Report.", "writeFile"), step("See above.")], "Report.\n\nSee above."],
  ["an early notice changes nothing", [step("", "addTask"), input("notice"), step("Filed."), step("Done.")], "Done."],
  ["an empty last reply gives way to the one before", [step("Done."), input("notice"), step("")], "Done."],
  ["delegates speak under their names", [step("Passing on.", "handOff"), input("answer", "Hi.", "ann")], "ann:\nHi."],
  ["an earlier message's reply is no answer", [step("Old."), input("message")], ""],
])("%s", ([, entries, answer]) => {
  expect(answerText([input("message"), ...entries])).toBe(answer);
});
