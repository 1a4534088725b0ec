import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer";
import { type JournalEvent, parseEvent } from "../lib/journal/events.ts";
import { replay } from "../lib/journal/reduce.ts";
import { StaleRows } from "../lib/runtime/projection.ts";
import { openStore } from "../lib/store/open-store.ts";
import type { Api } from "../test/support/server/api.ts";
import { figure, median, quantile, repeated, show, timed } from "./figures.ts";
import { diskOf, memoryOf, onStage, order, runToEnd, type Stage, untilRunEnds } from "./stage.ts";

export const overhead = (): Promise<void> =>
  onStage(
    async ({ api, model }) => {
      await runToEnd(api, "coordinator", order({ n: 30, width: 3, assignee: "agent" }));
      const own = model.requests.filter(({ tools }) => tools.includes("runBoard"));
      show("Coordinator calls for a plan ten ranks deep", own.length, "", { atMost: 2 });
      const taskTools = own[0]?.body.tools?.filter(({ function: { name } }) => /Task|Board/.test(name));
      const guidance = /## Your task board.*?\n\n/s.exec(own[0]?.system ?? "")?.[0] ?? "";
      show("Task tools as JSON, and guidance", countTokens(JSON.stringify(taskTools) + guidance), "tokens", {
        atMost: 1200,
      });
    },
    { record: true },
  );

export const load = (): Promise<void> =>
  onStage(async (stage) => {
    const { api } = stage;
    await runToEnd(api, "coordinator", order({ n: 8, assignee: "agent" }));
    const ids = await repeated(200, () => api.createSession());
    const streams = await Promise.all(ids.map((id) => api.events(id)));
    const reading = streams.map(async (stream) => {
      while (await stream.next());
    });
    // Each works through a chain of tasks whose replies stream for three seconds.
    for (const id of ids)
      await api.act(id, "run", { message: order({ n: 20, width: 1, assignee: "agent", ms: 3000 }) });
    await sleep(3000);
    const latencies = await repeated(1000, async (index) => {
      await sleep(10);
      return timed(() => api.act(ids[index % ids.length] ?? "", "editTask", { taskId: "t19", priority: index }));
    });
    const note = `median ${figure(median(latencies), "ms")}, ${stage.model.openConnections} model calls open`;
    show("Action p99, 200 conversations at work on 200 streams", quantile(latencies, 0.99), "ms", { atMost: 50 }, note);
    show("Peak memory", memoryOf(stage, "VmHWM"), "MB", { atMost: 500 });
    await Promise.all([...streams.map((stream) => stream.close()), ...reading]);
  });

/** Stores copies of one finished conversation, each with words of its own. */
async function storeCopies({ dir }: Stage, id: string, count: number): Promise<void> {
  const store = await openStore({ dataDir: join(dir, ".muster") });
  const original = JSON.stringify(await store.journal.read(id));
  for (let index = 0; index < count; index++) {
    const copy = index.toString(16).padStart(24, "0");
    const events: JournalEvent[] = JSON.parse(
      original.replaceAll(id, copy).replaceAll("SUBJECT", `subject${index}`),
    ).map(parseEvent);
    const state = replay(copy, events);
    const stale = new StaleRows(0);
    stale.mark(state, events);
    const projection = stale.rows(state, state.cursor);
    await store.conversations.create(projection.conversation, events);
    await store.conversations.project([projection]);
  }
  await store.close();
}

export const history = (): Promise<void> =>
  onStage(async (stage) => {
    const { api } = stage;
    const { id } = await runToEnd(
      api,
      "coordinator",
      `SUBJECT ${"and some words about it ".repeat(40)}${order({ n: 4, assignee: "agent" })}`,
    );
    await stage.kill("SIGTERM");
    await storeCopies(stage, id, 10_000);
    const starts = await repeated(3, async () => {
      await stage.kill("SIGTERM");
      return timed(() => stage.restart().then(() => api.json("GET", "/api/health")));
    });
    show("Start to ready with 10,000 conversations", median(starts), "ms", { atMost: 1500 });
    for (const [what, query] of [
      ["The sidebar", ""],
      ["A search with one match", "subject4321+"],
      ["A search with none", "nowhere"],
    ]) {
      const times = await repeated(9, () => timed(() => api.json("GET", `/api/sessions?search=${query}`)));
      show(`${what}`, median(times), "ms", { atMost: 100 }, `first ${figure(times[0] ?? 0, "ms")}`);
    }
  });

async function chatOn(api: Api, messages: number): Promise<void> {
  const id = await api.createSession("plain");
  const stream = await api.events(id);
  for (let index = 0; index < messages; index++) {
    await api.act(id, "run", { message: `Message ${index}` });
    await stream.until(({ event }) => event === "run-ended");
  }
  await stream.close();
}

export async function scale(): Promise<void> {
  const jobs: [string, number, (api: Api, n: number) => Promise<unknown>][] = [
    ["tool tasks", 500, (api, n) => runToEnd(api, "coordinator", order({ n, width: 25, assignee: "work" }))],
    ["agent tasks", 200, (api, n) => runToEnd(api, "coordinator", order({ n, width: 25, assignee: "agent" }))],
    ["delegates' tasks", 100, (api, n) => runToEnd(api, "manager", order({ n, assignee: "hand" }))],
    ["messages", 100, chatOn],
  ];
  const empty = await onStage(diskOf);
  for (const [what, n, job] of jobs) {
    const [small, large] = await repeated(2, (index) =>
      onStage(async (stage) => {
        const ms = await timed(() => job(stage.api, n * 10 ** index));
        return { ms, bytes: (await diskOf(stage)) - empty };
      }),
    );
    if (!small || !large) continue;
    const sizes = `${figure(n * 10)} ${what} against ${n}`;
    show(
      `Time, ${sizes}`,
      large.ms / small.ms,
      "×",
      { atMost: 12 },
      `${figure(large.ms)} and ${figure(small.ms, "ms")}`,
    );
    show(`Disk, ${sizes}`, large.bytes / small.bytes, "×", { atMost: 12 }, `${figure(large.bytes / 1e6, "MB")}`);
  }
  await onStage(async (stage) => {
    const { id, cursor } = await runToEnd(stage.api, "coordinator", order({ n: 50, assignee: "agent" }));
    const before = memoryOf(stage, "VmRSS");
    await untilRunEnds(
      stage.api,
      id,
      () => stage.api.act(id, "run", { message: order({ n: 5000, assignee: "agent" }) }),
      cursor,
    );
    const peak = memoryOf(stage, "VmHWM");
    await sleep(45_000);
    show(
      "Memory 45 s after 5,000 agent tasks",
      memoryOf(stage, "VmRSS"),
      "MB",
      undefined,
      `${figure(before)} before, ${figure(peak)} at the peak`,
    );
  });
}
