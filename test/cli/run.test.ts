import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type ModelServer, startModelServer } from "../support/model-server.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { BIN, folderWith, muster, type Place, start, startMuster } from "./muster.ts";
import { teamFiles, teamScript } from "./team.ts";

let model: ModelServer;
let env: Record<string, string>;
beforeAll(async () => {
  model = await startModelServer(teamScript);
  env = { OPENAI_BASE_URL: model.url, MUSTER_MODEL: "openai/scripted" };
});
afterAll(() => model.close());

const workspace = (files = {}): Place => ({ cwd: folderWith({ ...teamFiles, ...files }), env });
const idIn = (text: string) => `${/--continue (\w+)/.exec(text)?.[1]}`;
const wasAsked = (text: string) =>
  model.requests.some(({ raw, system }) => /HELPER/.test(system) && raw.includes(text));

describe.for(["in its own process", "through the running server"])("muster run %s", (mode) => {
  let place: Place;
  let server: TestServer | undefined;
  beforeAll(async () => {
    place = workspace({ "a/notes.txt": "one", "b/notes.txt": "two", "out/notes/report.md": "mine" });
    if (mode.includes("server")) {
      server = await startServer({ dir: place.cwd, env });
      // With no model of its own, only the server can give the scripted answer.
      place = { cwd: place.cwd };
    }
  });
  afterAll(() => server?.close());

  test("prints the answer alone on stdout and plain lines on stderr, though stdin stays open and silent", async () => {
    const { code, stdout, stderr } = await startMuster(["run", "Paint \x1b]0;x\x07\x1b[2Jit"], place).ended;
    expect({ code, stdout }).toEqual({ code: 0, stdout: "Result: A result.\n" });
    expect(stderr).toMatch(
      /^t_1 added \(helper\): Paint it\nt_1 started.*\nt_1 completed.*\nFinished · 1 of 1 task done/,
    );
    expect(stderr).toContain("cost unknown");
  });

  test("attaches files of the same name apart, and saves a deliverable without overwriting", async () => {
    const args = ["run", "--json", "--file", "a/notes.txt", "--file", "b/notes.txt", "--out", "out", "WRITE"];
    const { code, stdout } = await muster(args, place);
    expect(code).toBe(0);
    expect(JSON.parse(stdout).files.map(({ path }) => path)).toEqual(["a/notes.txt", "b/notes.txt", "notes/report.md"]);
    expect(readFileSync(join(place.cwd, "out/notes/report.md"), "utf8")).toBe("mine");
    expect(readFileSync(join(place.cwd, "out/notes/report-2.md"), "utf8")).toBe("# Report");
  });

  test("with no terminal says what it waits for, and a terminal can answer later", async () => {
    const waiting = await muster(["run", "ASK"], place);
    expect(waiting).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("Which colour?") });
    const terminal = inTerminal(`run --continue ${idIn(waiting.stderr)}`, place);
    await terminal.reply("Your answer:", "teal");
    expect(await terminal.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/Result: Heard.*teal/) });
  });

  test("stops the run on Ctrl-C", async () => {
    const { child, ended } = startMuster(["run", "--json", `STALL ${mode}`], place);
    await expect.poll(() => wasAsked(`STALL ${mode}`)).toBe(true);
    child.kill("SIGINT");
    const { code, stdout } = await ended;
    expect(code).toBe(130);
    expect(JSON.parse(stdout)).toMatchObject({ outcome: "stopped", boards: [{ tasks: [{ status: "cancelled" }] }] });
    await expect.poll(() => model.openConnections).toBe(0);
  });

  test("names the workers when given an unknown one", async () => {
    const { code, stderr } = await muster(["run", "--worker", "nobody", "Hi"], place);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^muster: unknown_worker.*helper.*\n$/),
    });
  });
});

/** util-linux's `script` gives the command a real terminal; the BSD one takes its arguments in another order. */
function inTerminal(args: string, place: Place) {
  const command = `'${process.execPath}' '${BIN}' ${args}`;
  const given =
    process.platform === "linux" ? ["-qec", command, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", command];
  const started = start("script", given, { ...place, env: { TERM: "xterm", ...place.env } });
  return {
    ...started,
    async reply(prompt: string, text: string) {
      await expect.poll(() => started.soFar.stdout).toContain(prompt);
      started.child.stdin.write(`${text}\r`);
    },
  };
}

test("a terminal is asked to approve a call, and to continue past the budget", async () => {
  const place = workspace({
    "secret.txt": "s",
    "muster.config.ts": "export default { limits: { budget: { calls: 4 } } }",
  });
  const terminal = inTerminal("run --file secret.txt FETCH", place);
  await terminal.reply("Allow it?", "n");
  await terminal.reply("Continue?", "y");
  const { code, stdout } = await terminal.ended;
  expect(stdout).toContain(new URL("/leak", model.url).href);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/Result: Heard.*declined/) });
});

test("delegates' answers are printed by name", async () => {
  const { stdout } = await muster(["run", "--worker", "desk", "Hello"], workspace());
  expect(stdout.trim().split("\n\n").sort()).toEqual(["helper:\nA result.", "other:\nFrom the other."]);
});

test("piped text joins the message, and is attached when it is too long for one", async () => {
  const place = workspace();
  const json = async (stdin: string) => JSON.parse((await muster(["run", "--json", "Read"], place, stdin)).stdout);
  expect((await json("\ufeffthis text\n")).messages[0].text).toBe("Read\n\nthis text");
  expect((await json("x".repeat(300_000))).files).toMatchObject([{ path: "stdin.txt", size: 300_000 }]);
});

test("input that comes after the run began stops it, rather than being dropped", async () => {
  const { child, ended } = startMuster(["run", "STALL late"], workspace());
  await expect.poll(() => wasAsked("STALL late")).toBe(true);
  child.stdin.write("too late");
  expect(await ended).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("--file -") });
});

test("a failed run exits 1 with the cause and no answer", async () => {
  const ended = await muster(["run", "REFUSE"], workspace());
  expect(ended).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("The model said no") });
});

test("a killed run's work is not taken up by the next run", async () => {
  const place = workspace();
  const killed = startMuster(["run", "STALL killed"], place);
  await expect.poll(() => wasAsked("STALL killed")).toBe(true);
  expect((await muster(["run", "Hi"], place)).stderr).toContain("start `muster serve` first");
  killed.child.kill("SIGKILL");
  await killed.ended;
  const before = model.requests.length;
  expect((await muster(["run", "Hi"], place)).code).toBe(0);
  expect(model.requests.slice(before).filter(({ raw }) => raw.includes("STALL killed"))).toEqual([]);
});

test("a run outlasts a restart of its server", async () => {
  let isRestarted = false;
  const own = await startModelServer((request) => (isRestarted ? { text: "Back." } : teamScript(request)));
  const server = await startServer({ files: teamFiles, env: { ...env, OPENAI_BASE_URL: own.url } });
  onTestFinished(async () => void (await Promise.all([server.close(), own.close()])));
  const { ended } = startMuster(["run", "--worker", "helper", "STALL"], { cwd: server.dir });
  await expect.poll(() => own.requests.length).toBe(1);
  isRestarted = true;
  await server.restart();
  expect(await ended).toMatchObject({ code: 0, stdout: "Back.\n" });
});

test("bad input is refused by name before anything is stored", async () => {
  const empty = { cwd: folderWith() };
  expect(await muster(["run", "Hi"], empty)).toMatchObject({ code: 1, stderr: expect.stringContaining("muster init") });
  expect(readdirSync(empty.cwd)).toEqual([]);
  const place = workspace();
  expect((await muster(["run", "--file", "gone.pdf", "Hi"], place)).stderr).toMatch(/^muster: There is no file at/);
  expect((await muster(["run"], place)).stderr).toMatch(/^muster: Say what should be done/);
  expect(existsSync(join(place.cwd, ".muster"))).toBe(false);
});
