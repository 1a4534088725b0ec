import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json";
import { postgresOnly } from "../support/database.ts";
import { startServer } from "../support/server.ts";
import { folderWith, muster } from "./muster.ts";

const COORDINATOR = "workforce/org/workers/coordinator/WORKER.md";
const worker = (keys: string) => `---\ndescription: Works.\n${keys}\n---\nWork.\n`;

test("--version and --help answer, and a mistyped command gets a suggestion", async () => {
  const place = { cwd: folderWith() };
  expect((await muster(["--version"], place)).stdout).toBe(`${manifest.version}\n`);
  expect((await muster(["--help"], place)).stdout).toMatch(/move-to-postgres.*Examples:/s);
  expect(await muster(["chek"], place)).toMatchObject({ code: 1, stderr: expect.stringContaining("mean check") });
});

test("init writes a workspace that checks clean, and overwrites nothing", async () => {
  const mine = worker("");
  const cwd = folderWith({ [`team/${COORDINATOR}`]: mine });
  expect((await muster(["init", "team"], { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, "team", COORDINATOR), "utf8")).toBe(mine);
  const checked = await muster(["check", "team"], { cwd });
  expect(checked).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Checked \d\d files: 0 errors, 0 warnings/),
  });
});

test("check knows the config's tools and the MCP servers' without starting one, and writes nothing", async () => {
  const cwd = folderWith({
    [COORDINATOR]: worker("tools: [search, weather, github__list_issues, nothing__known]"),
    ".mcp.json": JSON.stringify({ mcpServers: { github: { command: "touch", args: ["started"] } } }),
    "muster.config.ts": `import { tool } from "ai"; import { z } from "zod";
      export default { tools: { weather: tool({ description: "Sky", inputSchema: z.object({}), execute: () => "" }) } };`,
  });
  const before = readdirSync(cwd, { recursive: true });
  const { code, stdout } = await muster(["check", "--json", join(cwd, COORDINATOR)], { cwd: folderWith() });
  const [report] = JSON.parse(stdout);
  expect({ code, report }).toMatchObject({ code: 0, report: { kind: "worker", name: "coordinator", errors: [] } });
  expect(JSON.stringify(report.warnings)).toContain("nothing__known");
  expect(JSON.stringify(report.warnings)).not.toMatch(/search|weather|github/);
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test("check gives file, line and fix, goes on past a broken config, and exits 1", async () => {
  const cwd = folderWith({ [COORDINATOR]: worker("routing: sideways"), "muster.config.ts": "\nexport default {,};" });
  const { code, stdout } = await muster(["check"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^muster.config.ts:2: error: /);
  expect(stdout).toMatch(new RegExp(`${COORDINATOR}:3: error: .+\n  fix: .+`));
});

test("import brings in a skill and a subagent once", async () => {
  const cwd = folderWith({
    "from/skills/tidy/SKILL.md": "---\ndescription: Tidies.\n---\nTidy.\n",
    "from/agents/critic.md": "---\nname: critic\ndescription: Criticises.\n---\nCriticise.\n",
  });
  expect((await muster(["import", "--dir", "team", "from"], { cwd })).stdout).toContain("2 imported");
  expect(existsSync(join(cwd, "team/workforce/org/workers/critic/WORKER.md"))).toBe(true);
  expect((await muster(["import", "--dir", "team", "from"], { cwd })).stdout).toContain("2 already there");
  expect((await muster(["import", "--dir", "team", "nowhere"], { cwd })).code).toBe(1);
});

test("a backup made while serving restores into another workspace, and never over data", async () => {
  const files = { [COORDINATOR]: worker("") };
  const server = await startServer({ files, env: { MUSTER_DEMO_PACE: "0" } });
  onTestFinished(server.close);
  const snapshot = JSON.parse((await muster(["run", "--json", "Hello"], { cwd: server.dir })).stdout);
  const cwd = folderWith(files);
  expect((await muster(["backup", "--dir", server.dir, "copy.db"], { cwd })).code).toBe(0);
  expect((await muster(["restore", "copy.db"], { cwd })).code).toBe(0);
  const restored = JSON.parse((await muster(["run", "--json", "--continue", snapshot.id], { cwd })).stdout);
  expect(restored.messages).toEqual(snapshot.messages);
  expect(await muster(["restore", "copy.db"], { cwd })).toMatchObject({ code: 1, stdout: "" });
});

describe.each(postgresOnly)("move-to-postgres", ({ create }) => {
  test("carries a conversation over, and asks for DATABASE_URL without one", async () => {
    const cwd = folderWith({ [COORDINATOR]: worker("") });
    const snapshot = JSON.parse(
      (await muster(["run", "--json", "Hi"], { cwd, env: { MUSTER_DEMO_PACE: "0" } })).stdout,
    );
    expect((await muster(["move-to-postgres"], { cwd })).stderr).toContain("Set DATABASE_URL");
    const place = { cwd, env: { DATABASE_URL: `${(await create()).databaseUrl}`, MUSTER_DEMO_PACE: "0" } };
    expect((await muster(["move-to-postgres"], place)).code).toBe(0);
    const moved = await muster(["run", "--json", "--continue", snapshot.id, "Thanks"], place);
    expect(moved.code).toBe(0);
    expect(JSON.parse(moved.stdout).messages.slice(0, 3)).toMatchObject([...snapshot.messages, { text: "Thanks" }]);
  });
});
