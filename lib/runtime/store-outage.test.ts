import { expect, onTestFinished, test, vi } from "vitest";
import { freshFolder } from "../../test/support/database.ts";
import { writeFiles } from "../../test/support/engine.ts";
import { storeError } from "../store/errors.ts";
import { openStore } from "../store/open-store.ts";
import { openWorkspace } from "../workspace/workspace.ts";
import { createRuntime } from "./runtime.ts";
import { isSettled, snapshotWhen } from "./settled.ts";

async function openChat() {
  const dir = freshFolder();
  writeFiles(dir, { "workforce/org/workers/coordinator/WORKER.md": "---\ndescription: Answers.\n---\nAnswer." });
  const workspace = await openWorkspace({ dir, env: { MUSTER_DEMO_PACE: "0" } });
  const store = await openStore({ dataDir: workspace.dataDir });
  const log = { debug() {}, warn() {}, error() {} };
  const runtime = createRuntime({ workspace, store, log, monthlyCapOf: async () => 10 });
  onTestFinished(async () => {
    await runtime.close();
    await Promise.all([store.close(), workspace.close()]);
  });
  const caller = { ownerId: "member", sessionId: (await runtime.createSession({ ownerId: "member" })).id };
  return { store, runtime, caller };
}

test("an outage while a member's cap is being checked does not fail the turn", async () => {
  const { store, runtime, caller } = await openChat();
  vi.spyOn(store.conversations, "spent").mockRejectedValueOnce(storeError("store_unavailable", "Away."));
  await runtime.act({ ...caller, name: "run", input: { message: "Hello" } });
  expect(await snapshotWhen(runtime, caller, isSettled)).toMatchObject({ outcome: "finished" });
});

test("a read that meets a failing commit answers with what is stored", async () => {
  const { store, runtime, caller } = await openChat();
  let read: Promise<unknown> | undefined;
  vi.spyOn(store.journal, "append").mockImplementationOnce(async () => {
    read = runtime.snapshot(caller);
    throw storeError("store_full", "Full.");
  });
  const renaming = runtime.act({ ...caller, name: "rename", input: { title: "Lost" } });
  await expect(renaming).rejects.toMatchObject({ code: "store_full" });
  expect(await read).toMatchObject({ title: "", cursor: 1 });
});

test("a conversation at work can be deleted on a disk too full to record its stop", async () => {
  const { store, runtime, caller } = await openChat();
  await runtime.act({ ...caller, name: "run", input: { message: "Hello" } });
  vi.spyOn(store.journal, "append").mockRejectedValue(storeError("store_full", "Full."));
  await runtime.deleteConversation(caller);
  expect(await store.conversations.find(caller.sessionId)).toBeUndefined();
});

test("a reader is given a long journal a page at a time, whole and in order", async () => {
  const { runtime, caller } = await openChat();
  for (let n = 0; n < 300; n++) await runtime.act({ ...caller, name: "rename", input: { title: `Title ${n}` } });
  const pages: number[][] = [];
  for await (const update of await runtime.follow(caller, 0, new AbortController().signal)) {
    if ("events" in update) pages.push(update.events.map(({ seq }) => seq));
    if (pages.flat().length > 300) break;
  }
  expect(pages.flat()).toEqual(Array.from({ length: 301 }, (_, index) => index + 1));
  expect(pages.map((page) => page.length)).toEqual([128, 128, 45]);
});

test("the list catches up with a conversation that went idle while its rows could not be written", async () => {
  vi.useFakeTimers({ toFake: ["setInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { store, runtime, caller } = await openChat();
  let unblock: (() => void) | undefined;
  vi.spyOn(store.conversations, "project").mockImplementationOnce(() => new Promise((resolve) => (unblock = resolve)));
  await runtime.act({ ...caller, name: "rename", input: { title: "First" } });
  await expect.poll(() => unblock).toBeDefined();
  await runtime.act({ ...caller, name: "rename", input: { title: "Second" } });
  vi.advanceTimersByTime(60_000);
  unblock?.();
  await expect.poll(() => store.conversations.find(caller.sessionId)).toMatchObject({ title: "Second" });
});
