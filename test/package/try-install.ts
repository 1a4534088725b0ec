import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { packageRoot } from "../../lib/package-root.ts";
import { type ModelScript, startModelServer } from "../support/model-server.ts";
import { runProgram, userPath } from "./run-program.ts";

const CONFIG = `import { tool } from "ai";
import { type MusterConfig, taskBoard } from "musterboard";
import { z } from "zod";

const shout = tool({ description: "Shouts.", inputSchema: z.object({ word: z.string() }), execute: ({ word }) => word.toUpperCase() });
const { drain } = taskBoard({ name: "one", workers: { make: () => "from" + "-a-board" }, initialTasks: [{ goal: "Make", assignee: "make" }] });
export default { tools: { shout, drain } } satisfies MusterConfig;
`;
const PROGRAM = `import { createRequire } from "node:module";
import { createTaskCollection, type TaskView } from "musterboard";

// @ts-expect-error: this line would pass if the package's types were lost.
export const wrong: TaskView["status"] = "unheard of";
createTaskCollection({});
console.log(Object.keys(createRequire(import.meta.url).cache).filter((path) => /node_modules.(next|react)/.test(path)).length);
`;
const DOCUMENTS = ["report.pdf", "memo.docx", "sales.xlsx", "japanese.pdf"];

/** The coordinator files one task, whose worker calls a tool on each kind of thread, and the two of the config. */
const script: ModelScript = ({ system, messages }) => {
  const results = messages.filter(({ role }) => role === "tool").map(({ text }) => text);
  if (results.length > 0) return { text: results.join("\n") };
  if (system.includes("You are the coordinator")) {
    return { calls: [{ name: "addTask", input: { goal: "Read", assignee: "reader" } }, { name: "runBoard" }] };
  }
  const reads = DOCUMENTS.map((path) => ({ name: "readFile", input: { path } }));
  const sums = [
    { name: "calculate", input: { expression: "1111 * 3" } },
    { name: "runCode", input: { code: "console.log(1111 * 4)" } },
  ];
  return { calls: [...reads, ...sums, { name: "shout", input: { word: "quiet" } }, { name: "drain" }] };
};

/** Does the main job with the package that is installed in `project`, in a workspace that has no node_modules. */
export async function tryInstall(project: string, workspace: string): Promise<void> {
  const modules = join(project, "node_modules");
  const before = listing(modules);
  const bin = join(modules, ".bin/muster");
  const model = await startModelServer(script);
  const env = { PATH: userPath, HOME: workspace, OPENAI_BASE_URL: model.url, MUSTER_MODEL: "openai/scripted" };
  try {
    await runProgram(bin, ["init", workspace], project, env);
    writeFileSync(join(workspace, "muster.config.ts"), CONFIG);
    const tools = "[readFile, calculate, runCode, shout, drain]";
    const skill = `---\ndescription: Reads.\nagents:\n  reader:\n    prompt: Read.\n    tools: ${tools}\n---\nDelegate.\n`;
    writeFileSync(join(workspace, "skills/research/SKILL.md"), skill);
    assert.match(await runProgram(bin, ["check"], workspace, env), /0 errors, 0 warnings/);
    await runJob(bin, workspace, env);
    // With no model of its own, this run can only succeed through the server.
    await whileServing(bin, workspace, env, () => runJob(bin, workspace, { HOME: workspace }));
  } finally {
    await model.close();
  }
  await tryLibrary(project);
  assert.deepEqual(listing(modules), before, "Using the package changed files in node_modules.");
}

async function runJob(bin: string, workspace: string, env: object): Promise<void> {
  const files = DOCUMENTS.flatMap((name) => ["--file", join(packageRoot, "test/fixtures/documents", name)]);
  const answer = await runProgram(bin, ["run", ...files, "Read these"], workspace, env);
  for (const expected of ["売上は増加しました", "3333", "4444", "QUIET", "from-a-board"]) {
    assert.ok(answer.includes(expected), `The answer lacks ${expected}:\n${answer}`);
  }
  assert.doesNotMatch(answer, /\w+_file: |Cannot find/);
}

async function whileServing(bin: string, cwd: string, env: object, work: () => Promise<void>): Promise<void> {
  const server = spawn(bin, ["serve", "--port", "0"], {
    cwd,
    env: env as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    let link: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      link = /Sign in: (\S+)/.exec(line)?.[1];
      if (link) break;
    }
    assert.ok(link, "The server printed no sign-in link.");
    const headers = { authorization: `Bearer ${readFileSync(join(cwd, ".muster/token"), "utf8").trim()}` };
    const get = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, link), { headers });
      assert.equal(response.status, 200, `${path} gave ${response.status}.`);
      return response.text();
    };
    await work();
    const { id } = JSON.parse(await get("/api/sessions")).conversations[0];
    const pages = await Promise.all(["/", `/c/${id}`, "/workforce", "/settings", "/api/openapi.json"].map(get));
    const assets = new Set(pages.join("").match(/\/_next\/static\/[^"\\\s]+\.(js|css|woff2)|\/icon\.svg/g));
    assert.ok(assets.size > 3, "The pages name no static assets.");
    await Promise.all([...assets].map(get));
  } finally {
    server.kill();
    await exited;
  }
}

async function tryLibrary(project: string): Promise<void> {
  writeFileSync(join(project, "muster.config.ts"), CONFIG);
  writeFileSync(join(project, "program.ts"), PROGRAM);
  const types = ["--types", "node", "--typeRoots", join(packageRoot, "node_modules/@types")];
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--outDir", "out", ...types];
  await runProgram(join(packageRoot, "node_modules/.bin/tsc"), [...flags, "program.ts", "muster.config.ts"], project);
  assert.equal(
    await runProgram(process.execPath, ["out/program.js"], project),
    "0\n",
    "The library loads Next or React.",
  );
}

function listing(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => {
    const { size, mtimeMs } = lstatSync(join(folder, path));
    return `${path} ${size} ${mtimeMs}`;
  });
}
