import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { writeStarter } from "../../lib/definitions/starter.ts";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { restoreStore } from "../../lib/store/operations.ts";
import { databases } from "../support/database.ts";
import { startEngine } from "../support/engine.ts";

// Each format is a backup that a released build made, beside the snapshots that it gave. Never remake one.
const folder = fileURLToPath(new URL("../fixtures/stored", import.meta.url));
const formats = readdirSync(folder).flatMap((name) => /^(.*)\.db$/.exec(name)?.[1] ?? []);

describe.each(databases)("on $name", ({ create }) => {
  test.each(formats)("what %s stored opens whole, and its waiting runs can be finished", async (format) => {
    const { databaseUrl } = await create();
    const prepare = (dir: string) => {
      writeStarter(dir);
      return restoreStore({ dataDir: join(dir, ".muster"), databaseUrl }, join(folder, `${format}.db`));
    };
    const engine = await startEngine({ databaseUrl, prepare });
    const { runtime, store } = engine.node;
    const stored: Snapshot[] = JSON.parse(readFileSync(join(folder, `${format}.json`), "utf8"));
    for (const snapshot of stored) {
      const session = engine.session(snapshot.id);
      expect(await session.snapshot()).toMatchObject(snapshot);
      for (const { path, size } of snapshot.files)
        expect((await runtime.file(session.caller, path)).bytes).toHaveLength(size);
    }
    expect(await store.conversations.list({ ownerId: "owner", search: "refund", limit: 9 })).toHaveLength(1);
    expect((await runtime.roster("owner")).map(({ id }) => id)).toContain("mine");

    const needs = stored.flatMap((snapshot) => snapshot.needs);
    expect(needs.map(({ kind }) => kind)).toEqual(["question", "review", "pause"]);
    for (const { kind, sessionId, boardId, taskId } of needs) {
      const session = engine.session(sessionId);
      const action = { question: "answerTask", review: "approvePlan", pause: "resume", approval: "" }[kind];
      expect(await session.act(action, { boardId, taskId, answer: "Speed" })).toEqual({ ok: true });
      expect((await session.settled()).outcome).toBe("finished");
    }
  });
});
