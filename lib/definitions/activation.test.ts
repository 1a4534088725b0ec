import { expect, test } from "vitest";
import { activateSkills, loadableSkills, withArguments } from "./activation.ts";

const skills = [
  { name: "notes", keywords: ["café", "c++", "meeting notes", "会議"], modelInvocable: true },
  { name: "deploy", keywords: ["ship"], modelInvocable: false },
  { name: "research", keywords: [], modelInvocable: true },
];
const held = new Map(skills.map((skill) => [skill.name, skill]));
const activate = (message, binding = {}) => activateSkills({ held, binding: { active: [], ...binding }, message });
const active = (...args) => activate(...args).active.map((each) => [each.skill.name, each.arguments]);

test("a command's skill gets the rest of the message, and any other skill the whole", () => {
  expect(active(" /Deploy a\nb ", { active: ["research", "gone"] })).toEqual([
    ["research", " /Deploy a\nb "],
    ["deploy", "a\nb"],
  ]);
  expect(active("/research tea", { active: ["research"] })).toEqual([["research", "tea"]]);
});

test.each(["A CAFÉ.", "cafe\u0301", "in C++?", "meeting\n notes", "今日の会議です"])(
  "%j holds a keyword",
  (message) => {
    expect(active(message)).toEqual([["notes", message]]);
  },
);

test.each(["cafés", "décafé", "abc++", "ship it", "/usr/bin is full", "/notes/today.md", "see /notes", "/ notes"])(
  "%j activates nothing and is no command",
  (message) => expect(activate(message)).toEqual({ active: [] }),
);

test("an unknown command gets a suggestion if one is near", () => {
  expect(activate("/reserch tea").unknownCommand).toEqual({ name: "reserch", suggestion: "research" });
  expect(activate("/zebra").unknownCommand).toEqual({ name: "zebra" });
});

test("a skill outside allowed is out of reach of commands, keywords, suggestions and loadSkill", () => {
  const binding = { active: [], allowed: ["research", "deploy"] };
  expect(activate("/notes café", binding)).toEqual({ active: [], unknownCommand: { name: "notes" } });
  expect(loadableSkills(held, binding).map(({ name }) => name)).toEqual(["research"]);
});

test("arguments go in as plain text, and other dollars stay", () => {
  expect(withArguments("$5 for $ARGUMENTS, $ARGUMENTS", "$& $ARGUMENTS")).toBe("$5 for $& $ARGUMENTS, $& $ARGUMENTS");
});
