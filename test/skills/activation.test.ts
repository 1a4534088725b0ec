import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import {
  add,
  call,
  EIGHT_TOOLS,
  lastWords,
  runBoard,
  runTeam,
  skillFile,
  startTeam,
  statuses,
  TEAM,
  wordTool,
} from "../support/scripts.ts";

const NO_CATALOG = "allowed-tools: []";
const BODY = "Lead the team.";

test("a skill with agents gives the eight task tools, runBoard and a roster, and no tool for any one agent", async () => {
  const { tools, system } = (await runTeam({ skill: `${TEAM}\n${NO_CATALOG}` })).lastLead();
  expect(tools).toEqual([...EIGHT_TOOLS, "runBoard"]);
  expect(system).toContain("- researcher: Finds sources\n- writer: Drafts prose");
});

test.for([
  { name: "a skill with no agents", skill: "", worker: "skills: [team]" },
  { name: "delegation: false", skill: TEAM, worker: "skills: { active: [team], delegation: false }" },
])("$name adds the skill's body and nothing of delegation", async ({ skill, worker }) => {
  const team = await runTeam({ skill: `${skill}\n${NO_CATALOG}`, worker, lead: [[add("a")]] });
  expect(team.lastLead()).toMatchObject({ tools: [], system: expect.stringContaining(BODY) });
  expect(team.lastLead().system).not.toMatch(/board|addTask/i);
  expect(team.end.boards).toEqual([]);
});

test("guidance: false keeps the tools and drops the advice", async () => {
  const team = await runTeam({ worker: "skills: { active: [team], guidance: false }", lead: [[add("a"), runBoard]] });
  expect(team.lastLead().system).not.toMatch(/board|researcher/i);
  expect(statuses(team.end)).toEqual({ a: "completed" });
});

test("the guidance does not grow with the catalog", async () => {
  const tools = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`tool${n}`, wordTool().tool]));
  expect((await runTeam({ config: { tools } })).lastLead().system).toBe((await runTeam({})).lastLead().system);
});

test("the tools and guidance of delegation cost at most 1,200 tokens", async () => {
  const tokensWith = async (agents: string) => {
    const { system, body } = (await runTeam({ skill: `${agents}\nallowed-tools: [calculate]` })).lastLead();
    return countTokens(system + JSON.stringify(body.tools));
  };
  expect((await tokensWith(TEAM)) - (await tokensWith(""))).toBeLessThanOrEqual(1200);
});

test("until a skill is active only its name and description are sent, and /name or a whole keyword wakes it for a turn", async () => {
  const team = await startTeam({ worker: "", skill: `${TEAM}\nkeywords: [survey]` });
  const activeFor = async (message: string) => {
    await team.say(message);
    expect(team.lastLead().tools.includes("runBoard")).toBe(team.lastLead().system.includes(BODY));
    return team.lastLead().system.includes(BODY);
  };
  expect(await activeFor("Ask a surveyor")).toBe(false);
  expect(team.lastLead()).toMatchObject({
    tools: ["loadSkill"],
    system: expect.stringContaining("- team: A job for a team."),
  });
  expect(await activeFor("A Survey, please")).toBe(true);
  expect(await activeFor("Thanks")).toBe(false);
  expect(await activeFor("/team bees")).toBe(true);
});

test("loadSkill brings a skill's body and team at once, with the model's arguments", async () => {
  const team = await runTeam({
    worker: "",
    files: { "skills/team/SKILL.md": skillFile(TEAM, "Study $ARGUMENTS.") },
    lead: [
      [call("loadSkill", { name: "teem" }), call("loadSkill", { name: "team", arguments: "bees" }), add("a"), runBoard],
    ],
  });
  expect(team.results()[0].error).toMatch(/^unknown_skill: .*Available: team\./);
  expect(team.lastLead().system).toContain("Study bees.");
  expect(statuses(team.end)).toEqual({ a: "completed" });
});

test("disable-model-invocation leaves a skill to /name, and allowed hides the skills that it omits", async () => {
  const team = await startTeam({
    worker: "skills: { allowed: [team] }",
    skill: "keywords: [survey]\ndisable-model-invocation: true",
    files: { "skills/other/SKILL.md": skillFile("keywords: [survey]") },
  });
  await team.say("survey");
  expect(team.lastLead()).toMatchObject({ tools: [], system: expect.not.stringMatching(/team/) });
  await team.say("/team");
  expect(team.lastLead().system).toContain(BODY);
});

test("a mistyped /name fails with a suggestion for no model call, and one like no skill is answered as text", async () => {
  const team = await runTeam({ worker: "" }, "/teem bees");
  expect(lastWords(team.end)).toBe("There is no skill /teem. Did you mean /team?");
  expect(team.end.outcome).toBe("failed");
  expect(team.leadRequests()).toEqual([]);
  expect(lastWords(await team.say("/shrug what now"))).toBe("Done.");
});

test("an active skill's other files can be read, and nothing outside its folder", async () => {
  const team = await runTeam({
    files: { "skills/team/notes/style.md": "Short words.", "skills/secret.txt": "hunter2" },
    lead: [["notes/style.md", "../secret.txt"].map((path) => call("readSkillFile", { path }))],
  });
  expect(team.lastLead().system).toContain("notes/style.md");
  expect(team.results()[0]).toBe("Short words.");
  expect(team.lastLead().raw).not.toContain("hunter2");
});

test("an edit to a skill applies from the next turn", async () => {
  const team = await runTeam({});
  team.engine.write({ "skills/team/SKILL.md": skillFile(TEAM, "New orders.") });
  await team.say("Again");
  expect(team.lastLead().system).toContain("New orders.");
});

test("the roster names the tools that each agent can really call", async () => {
  const team = await runTeam({ skill: "agents: { scout: { prompt: Looks., tools: [search, fetch] } }" });
  expect(team.lastLead().system).toContain("- scout: Looks. [tools: fetch]\n");
});
