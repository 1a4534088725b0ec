import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { markdown } from "../../test/support/definition-files.ts";
import { startEngine } from "../../test/support/engine.ts";
import { MAX_PRIVATE_BYTES, MAX_PRIVATE_WORKERS } from "./draft-schema.ts";
import { createTeam } from "./team.ts";

const owner = { id: "owner", name: "Owner", role: "owner" };
const member = { id: "member", name: "Member", role: "member" };
const LEAD = "workforce/teams/eng/workers/lead/WORKER.md";
const lead = { kind: "worker", id: "eng.lead" };
const own = (id) => ({ kind: "private", id });
const files = {
  [LEAD]: markdown("description: Leads.", "Lead well."),
  "workforce/teams/eng/TEAM.md": "Ship small changes.\n",
  "workforce/org/workers/coder/WORKER.md": markdown("description: Codes."),
  "workforce/org/workers/desk/WORKER.md": markdown("description: Routes.\ntakes: posts"),
  "skills/study/SKILL.md": markdown("description: Studies.\nagents:\n  reader:\n    prompt: Read."),
};

async function setUp(options = {}) {
  const engine = await startEngine({ files, ...options });
  const team = createTeam(engine.node);
  async function edit(target, change) {
    const { source, version, form } = await team.open(owner, target);
    return { target, source, version, form: { ...form, ...change } };
  }
  const hire = (id, source = markdown("description: Mine.")) => team.save(member, { target: own(id), source });
  return { engine, team, edit, hire, text: (path) => readFileSync(join(engine.dir, path), "utf8") };
}

test("a member can read the workspace's files but neither change nor remove one", async () => {
  const { team, edit, text } = await setUp();
  for (const target of [lead, { kind: "team", name: "eng" }, { kind: "skill", name: "study", place: "workspace" }]) {
    const { version } = await team.open(member, target);
    await expect(team.save(member, await edit(target, { description: "Taken." }))).rejects.toMatchObject({
      code: "forbidden",
    });
    await expect(team.remove(member, target, version)).rejects.toMatchObject({ code: "forbidden" });
  }
  expect(text(LEAD)).toBe(files[LEAD]);
});

test("a private worker is on its author's roster alone, until it is fired", async () => {
  const { engine, team, hire } = await setUp();
  const { file } = await hire("scout");
  const idsOf = async (user) => (await engine.node.runtime.roster(user.id)).map(({ id }) => id);
  expect(await idsOf(member)).toContain("scout");
  expect(await idsOf(owner)).not.toContain("scout");
  expect((await team.open(owner, own("scout"))).version).toBeUndefined();
  await team.remove(member, own("scout"), file.version);
  expect(await idsOf(member)).not.toContain("scout");
});

test("a private worker cannot take an id on disk, and says so if the disk takes its id later", async () => {
  const { engine, team, hire } = await setUp();
  await expect(hire("Coder")).rejects.toThrow("The workspace has a worker with this id");
  await hire("scout");
  engine.write({ "workforce/org/workers/scout/WORKER.md": markdown("description: Theirs.") });
  const card = (await team.workforce(member)).workers.find(({ target }) => target.kind === "private");
  expect(card.errors[0].message).toContain("is used instead");
});

test("the limits on private workers hold when many are hired at once", async () => {
  const { hire } = await setUp();
  await expect(hire("long", markdown("description: Long.", "x".repeat(MAX_PRIVATE_BYTES)))).rejects.toMatchObject({
    code: "too_large",
  });
  const tries = await Promise.allSettled(Array.from({ length: MAX_PRIVATE_WORKERS + 2 }, (_, n) => hire(`w${n}`)));
  expect(tries.filter(({ status }) => status === "fulfilled")).toHaveLength(MAX_PRIVATE_WORKERS);
});

test("of two saves from one version, the second is a conflict that gives the first back", async () => {
  const { team, edit, text } = await setUp();
  const drafts = [await edit(lead, { description: "First." }), await edit(lead, { description: "Second." })];
  const [first, second] = await Promise.all(drafts.map((draft) => team.save(owner, draft)));
  expect(second).toEqual({ conflict: true, file: first.file });
  expect(text(LEAD)).toContain("First.");
  await expect(team.remove(owner, lead, drafts[0].version)).rejects.toMatchObject({ code: "conflict" });
});

test("a fork carries its team's instructions", async () => {
  const { team } = await setUp();
  const { form, version } = await team.fork(member, lead);
  expect({ instructions: form.instructions, version }).toEqual({ instructions: "Ship small changes.\n\nLead well." });
});

test("a wrong field is reported at its path while the rest is previewed, and is never saved", async () => {
  const { team, edit, text } = await setUp();
  const draft = await edit(lead, { description: " ", delegates: ["codr"] });
  const { findings, source, whole } = await team.preview(owner, draft);
  expect(findings).toMatchObject([
    { severity: "error", field: "description" },
    { severity: "warning", field: "delegates", fix: "Did you mean coder?" },
  ]);
  expect([whole, source.includes("codr")]).toEqual([false, true]);
  await expect(team.save(owner, draft)).rejects.toMatchObject({ code: "bad_request" });
  expect(text(LEAD)).toBe(files[LEAD]);
});

test("a model that no provider serves is warned of", async () => {
  const { team, edit } = await setUp({ script: () => ({}) });
  const warned = async (model) => (await team.preview(owner, await edit(lead, { model }))).findings.length > 0;
  const models = ["openai/any", "sonnet", "inherit", "gpt4", "nowhere/any"];
  expect(await Promise.all(models.map(warned))).toEqual([false, false, false, true, true]);
  expect(team.changeSettings({ defaultModel: "nowhere/any" }).modelProblem).toContain("nowhere");
});

test("a problem of an agent is placed at that agent's field", async () => {
  const { team, edit } = await setUp();
  const draft = await edit({ kind: "skill", name: "study", place: "workspace" }, {});
  draft.form.agents.push({ ...draft.form.agents[0], name: "critic", source: "prompt-ref", value: "gone.md" });
  expect((await team.preview(owner, draft)).findings).toMatchObject([{ severity: "error", field: "agents.1.value" }]);
});

test("what the form says of task tools is what the model is offered", async () => {
  const { engine, team, edit } = await setUp({ script: () => ({ text: "Done." }) });
  const skills = (change) => ({ active: [], allowed: null, delegation: null, guidance: null, ...change });
  const cases = [
    ["yes", { delegates: ["coder"], skills: skills({ delegation: false }) }],
    ["no", { delegates: ["desk"], skills: skills({ allowed: [] }) }],
    ["sometimes", { delegates: [], skills: skills() }],
    ["yes", { skills: skills({ active: ["study"] }) }],
    ["no", { skills: skills({ active: ["study"], delegation: false }) }],
    ["yes", { skills: skills({ delegation: true }) }],
  ];
  for (const [gets, change] of cases) {
    const draft = await edit(lead, change);
    expect((await team.preview(owner, draft)).taskTools.gets).toBe(gets);
    await team.save(owner, draft);
    await (await engine.chat("eng.lead")).say("Hello");
    expect(engine.model.requests.at(-1).tools.includes("addTask")).toBe(gets === "yes");
  }
});

test("only a folder that exists can be granted, and one that has gone holds up no other change", async () => {
  const { engine, team } = await setUp();
  const folder = (name) => ({ name, path: name });
  expect(() => team.changeSettings({ folders: [folder("notes")] })).toThrow("There is no folder at notes");
  mkdirSync(join(engine.dir, "notes"));
  team.changeSettings({ folders: [folder("notes")] });
  rmSync(join(engine.dir, "notes"), { recursive: true });
  expect(team.changeSettings({ folders: [folder("notes"), folder("skills")] }).missingFolders).toEqual(["notes"]);
});

test("a test that passes chooses the default model only when none would answer", async () => {
  const { engine, team } = await setUp();
  const server = { baseUrl: engine.model.url };
  expect(team.changeSettings({ providers: { first: server, second: server } }).modelInUse).toBeUndefined();
  await team.testProvider("first");
  await team.testProvider("second");
  expect(team.settings().modelInUse).toBe("first/scripted");
});

const study = { kind: "skill", name: "study", place: "workspace" };
const BOSS = "workforce/org/workers/boss/WORKER.md";
const boss = (delegate, skill) =>
  markdown(
    `description: Runs it.\n# Ask first.\nflow: coordinator\nrouting: best-fit\ndelegates: [coder, ${delegate}]\nfallback: ${delegate}\nskills: [${skill}]`,
  );

test("a renamed worker takes its folder to its new team, and those who delegate to it follow", async () => {
  const notes = { "workforce/teams/eng/workers/lead/notes.txt": "Mine." };
  const { team, text } = await setUp({ files: { ...files, ...notes, [BOSS]: boss("eng.lead", "study") } });
  await team.save(owner, { target: own("aide"), source: markdown("description: Aids.\ndelegates: [eng.lead]") });
  expect(await team.rename(owner, lead, "ops.chief")).toEqual({ kind: "worker", id: "ops.chief" });
  expect(text("workforce/teams/ops/workers/chief/notes.txt")).toBe("Mine.");
  expect(text(BOSS)).toBe(boss("ops.chief", "study"));
  expect((await team.open(owner, own("aide"))).form.delegates).toEqual(["ops.chief"]);
  expect((await team.open(owner, lead)).version).toBeUndefined();
});

test("a renamed skill is followed by its name key and its holders, but not by one who holds a namesake", async () => {
  const namesake = {
    "skills/study/SKILL.md": markdown("name: study\ndescription: Studies."),
    "workforce/teams/eng/skills/study/SKILL.md": markdown("description: Studies code."),
    [LEAD]: markdown("description: Leads.\nskills: [study]"),
  };
  const { team, text } = await setUp({ files: { ...files, ...namesake, [BOSS]: boss("desk", "study") } });
  await team.rename(owner, study, "survey");
  expect(text("skills/survey/SKILL.md")).toBe(markdown("name: survey\ndescription: Studies."));
  expect(text(BOSS)).toBe(boss("desk", "survey"));
  expect(text(LEAD)).toBe(namesake[LEAD]);
});

test("a member renames a private worker, which changes no file of the workspace", async () => {
  const { team, hire, text } = await setUp({ files: { ...files, [BOSS]: boss("scout", "study") } });
  await hire("scout");
  await team.rename(member, own("scout"), "ranger");
  const cards = (await team.workforce(member)).workers.filter(({ target }) => target.kind === "private");
  expect(cards.map(({ name }) => name)).toEqual(["ranger"]);
  expect(text(BOSS)).toBe(boss("scout", "study"));
  await expect(team.rename(member, lead, "mine")).rejects.toMatchObject({ code: "forbidden" });
});

test("a rename to a name that is taken, is no name or has a folder in its way changes nothing", async () => {
  const more = { "workforce/org/workers/old/notes.txt": "Left.", [BOSS]: boss("eng.lead", "study") };
  const { team, text } = await setUp({ files: { ...files, ...more } });
  await expect(team.rename(owner, lead, "Coder")).rejects.toThrow("has a worker with this id");
  await expect(team.rename(owner, lead, "../lead")).rejects.toThrow("Use letters");
  await expect(team.rename(owner, study, "../study")).rejects.toThrow("Use a name");
  await expect(team.rename(owner, lead, "old")).rejects.toThrow("already exists");
  expect([text(LEAD), text(BOSS)]).toEqual([files[LEAD], more[BOSS]]);
});

test("a prompt file is checked and written, and none is opened that is hidden or outside its skill", async () => {
  const { engine, team, text } = await setUp({
    files: { ...files, "notes.md": "Ours.", "skills/study/.git/a.md": "" },
  });
  const prompt = (file) => ({ ...study, kind: "prompt", file });
  const draft = (source) => ({ target: prompt("agents/reader.md"), source });
  await expect(team.save(owner, draft(""))).rejects.toThrow("holds no prompt");
  await expect(team.save(member, draft("Read."))).rejects.toMatchObject({ code: "forbidden" });
  await team.save(owner, draft("Read."));
  expect(text("skills/study/agents/reader.md")).toBe("Read.");

  symlinkSync(join(engine.dir, "notes.md"), join(engine.dir, "skills/study/link.md"));
  for (const file of ["../../notes.md", "/notes.md", "link.md", ".git/a.md", ".env", "SKILL.md"]) {
    await expect(team.open(member, prompt(file))).rejects.toMatchObject({ code: "bad_request" });
  }
});
