import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { readEvents } from "../support/server/sse.ts";
import type { Scenario } from "./scenario.ts";

const TASKS = 2000;
const GOAL = "x".repeat(10_000);
const MB = 2 ** 20;

/** Half the readers stall before a long conversation is written, and half come after it and read nothing. */
export const stalledReader: Scenario = {
  nodes: 1,
  people: 2,
  faults: 60,
  async inject(rig, readers, { visits }) {
    const [{ api, url, pid }] = rig.nodes;
    const memory = (): number => Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
    const id = await api.createSession("boss");
    const stall = async (): Promise<IncomingMessage> =>
      (await once(get(`${url}/api/sessions/${id}/events`, { headers: api.headers, agent: false }), "response"))[0];
    const stallHalf = () => Promise.all(Array.from({ length: readers / 2 }, stall));

    await rig.until(() => visits.length > 4);
    const before = memory();
    const stalled = await stallHalf();
    for (let task = 0; task < TASKS; task++) await api.act(id, "addTask_tasks", { goal: `${task} ${GOAL}` });
    stalled.push(...(await stallHalf()));
    const served = visits.length;
    await rig.until(() => visits.length > served + 4);
    const grewMb = Math.round(memory() - before);
    const owedMb = Math.round((readers * TASKS * GOAL.length) / MB);
    assert(grewMb < owedMb / 3, `The server grew by ${grewMb} MB, with ${owedMb} MB owed to its readers`);

    const { cursor } = await api.snapshot(id);
    for (const reader of [stalled[0], stalled[readers - 1]]) {
      const stream = await readEvents(new Response(Readable.toWeb(reader) as ReadableStream));
      const frames = await stream.until((frame) => frame.id === cursor);
      assert(frames.length === cursor, "A reader that woke up missed events");
    }
    for (const reader of stalled) reader.destroy();
    await api.json("DELETE", `/api/sessions/${id}`);
    return { owedMb, grewMb };
  },
};
