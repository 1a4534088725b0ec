import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createTaskCollection } from "../lib/index.ts";
import { postgresInstalled, startPostgres } from "../test/support/postgres-server.ts";
import type { Api } from "../test/support/server/api.ts";
import { atSizes, median, repeated, show, timed } from "./figures.ts";
import { onStage, order, runToEnd, type Stage, untilRunEnds } from "./stage.ts";

const BIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

const toolTasks = (n: number): string => order({ n, width: 25, assignee: "work" });

async function overHttp(api: Api): Promise<void> {
  await atSizes(
    "HTTP: a plan of N tool tasks, message to answer",
    [5, 500],
    async (n) => () => runToEnd(api, "coordinator", toolTasks(n)),
  );
  await atSizes(
    "HTTP: N tasks that each split in five",
    [1, 40],
    async (n) => () => runToEnd(api, "manager", order({ n, assignee: "lead" })),
  );
  await atSizes(
    "HTTP: N posts at once, each to two delegates",
    [1, 100],
    async (n) => () => Promise.all(Array.from({ length: n }, () => runToEnd(api, "desk", "Hello"))),
  );
  await atSizes("HTTP: re-running the head of a chain of N", [5, 500], async (n) => {
    const { id, cursor } = await runToEnd(api, "coordinator", order({ n, width: 1, assignee: "work" }));
    return () => untilRunEnds(api, id, () => api.act(id, "rerunTask", { taskId: "t0" }), cursor);
  });
  await atSizes("HTTP: the journal of N tasks, for replay", [5, 5000], async (n) => {
    const { id } = await runToEnd(api, "coordinator", toolTasks(n));
    return () => api.json("GET", `/api/sessions/${id}/journal`);
  });
  await atSizes("HTTP: attaching and reading N files of 1 MB", [1, 20], async (n) => async () => {
    const id = await api.createSession();
    const body = "A line of a long document.\n".repeat(37_000);
    await repeated(n, (index) => api.fetch(`/api/sessions/${id}/files/${index}.md`, { method: "PUT", body }));
    await untilRunEnds(api, id, () => api.act(id, "run", { message: order({ n, assignee: "readFile" }) }));
  });
}

async function overCli(stage: Stage): Promise<void> {
  const env = { ...process.env, OPENAI_BASE_URL: stage.model.url };
  const muster = (...args: string[]): Promise<unknown> => {
    const running = promisify(execFile)(process.execPath, [BIN, ...args], { cwd: stage.dir, env, maxBuffer: 2 ** 26 });
    running.child.stdin?.end();
    return running;
  };
  await atSizes(
    "CLI: muster run, N tool tasks, through the server",
    [5, 500],
    async (n) => () => muster("run", toolTasks(n)),
  );
  await stage.kill("SIGTERM");
  await atSizes("CLI: muster run, N tool tasks, by itself", [5, 500], async (n) => () => muster("run", toolTasks(n)));
  await atSizes("CLI: muster check, N skills", [5, 1000], async (n) => {
    const folder = join(stage.dir, `check-${n}`);
    for (let index = 0; index < n; index++) {
      mkdirSync(join(folder, `skill-${index}`), { recursive: true });
      writeFileSync(
        join(folder, `skill-${index}/SKILL.md`),
        `---\ndescription: Skill ${index}.\nkeywords: [a, b]\n---\n${"Do it well. ".repeat(200)}`,
      );
    }
    return () => muster("check", folder);
  });
}

export async function features(): Promise<void> {
  await onStage(async (stage) => {
    await overHttp(stage.api);
    await overCli(stage);
  });
  await atSizes("Library: filing and draining N tasks in memory", [5, 5000], async (n) => () => {
    const board = createTaskCollection({ defaultWorker: () => "x".repeat(1024) });
    for (let index = 0; index < n; index++) board.addTask({ goal: `Task ${index}` });
    return board.drain();
  });
}

export async function nodes(): Promise<void> {
  if (!postgresInstalled) return console.log("  PostgreSQL is not installed.");
  const postgres = await startPostgres();
  const env = { DATABASE_URL: await postgres.createDatabase(), MUSTER_TOKEN: "a-token-that-both-nodes-share" };
  const actionOn = async (what: string, holder: Api, caller: Api): Promise<void> => {
    const id = await holder.createSession();
    await holder.act(id, "rename", { title: "Held" });
    const times = await repeated(100, (index) => timed(() => caller.act(id, "rename", { title: `Title ${index}` })));
    show(what, median(times), "ms");
  };
  await onStage(
    async ({ api: one }) => {
      await atSizes(
        "One node: a plan of N tool tasks",
        [5, 500],
        async (n) => () => runToEnd(one, "coordinator", toolTasks(n)),
      );
      await actionOn("One node: an action", one, one);
      await onStage(
        async ({ api: two }) => {
          await atSizes("Two nodes: N tool tasks, followed from the other", [5, 500], async (n) => async () => {
            const id = await one.createSession();
            await untilRunEnds(two, id, () => one.act(id, "run", { message: toolTasks(n) }));
          });
          await actionOn("Two nodes: an action that is forwarded", one, two);
        },
        { env },
      );
    },
    { env },
  ).finally(postgres.remove);
}
