import { expect, test } from "vitest";
import { writeStarter } from "@/lib/definitions/starter.ts";
import { piecesOf } from "@/lib/journal/lookup.ts";
import { snapshotOf, taskViews } from "@/lib/journal/snapshot.ts";
import type { ConversationState } from "@/lib/journal/state.ts";
import { startEngine } from "@/test/support/engine.ts";
import { ConversationStore } from "./conversation-store.ts";
import { type Topic, taskTopic } from "./topics.ts";

/** The wire events of a reviewed plan whose task splits, and of a re-run. */
async function recorded() {
  const engine = await startEngine({});
  await writeStarter(engine.dir);
  const chat = await engine.chat("eng.manager");
  const { needs, boards } = await chat.say("Build a rate limiter", { review: true });
  await chat.act("approvePlan", { boardId: needs[0]?.boardId });
  await chat.settled();
  expect(await chat.act("rerunTask", { taskId: boards[0]?.tasks[0]?.id })).toMatchObject({ ok: true });
  await chat.settled();
  return { id: chat.id, events: await chat.events() };
}

const everything = (state: ConversationState) =>
  [...state.sessions.values()].map((session) => snapshotOf(state, session));

test("overlapping batches give the state of a fresh load, and a gap is refused", async () => {
  const { id, events } = await recorded();
  const store = new ConversationStore(id, events.slice(0, 5));
  expect(store.apply([{ events: events.slice(6, 9) }])).toBe(false);
  expect(store.apply([{ events: events.slice(2, 30) }, { events: events.slice(10) }])).toBe(true);
  expect(store.events).toEqual(events);
  expect(everything(store.state)).toEqual(everything(new ConversationStore(id, events).state));
});

test("a task's version moves whenever what it shows does, and a board's shape only with its tasks", async () => {
  const { id, events } = await recorded();
  const store = new ConversationStore(id, []);
  const { state } = store;
  const last = new Map<Topic, { shown: string; version: number }>();
  for (const event of events) {
    store.apply([{ events: [event] }]);
    for (const board of state.boards.values()) {
      expect(store.version(`shape:${board.id}`)).toBe(board.tasks.size);
      for (const view of taskViews(state, board)) {
        const task = board.tasks.get(view.id);
        const usage = state.sessions.get(view.sessionId ?? "")?.totalUsage;
        const shown = JSON.stringify([view, task?.rerunAs, usage, task && piecesOf(state, task)?.counts]);
        const topic = taskTopic(board.id, view.id);
        const version = store.version(topic) + store.version("holds");
        const before = last.get(topic);
        if (before?.version === version) expect(shown, `${event.type} went unheard`).toBe(before.shown);
        last.set(topic, { shown, version });
      }
    }
  }
  expect(last.size).toBeGreaterThan(5);
});

test("tokens reach only their own listeners, once a batch, and a stored step replaces them", async () => {
  const { id, events } = await recorded();
  const step = events.findIndex(({ type }) => type === "step-finished");
  const store = new ConversationStore(id, events.slice(0, step));
  const heard: Topic[] = [];
  for (const topic of ["all", `session:${id}`, `progress:${id}`] as const)
    store.subscribe(topic, () => heard.push(topic));
  const tokens = (text: string, reset = false) => ({ progress: { sessionId: id, reset, text, reasoning: "" } });

  store.apply([tokens("Stale"), tokens("Hel", true), tokens("lo")]);
  expect(store.streamed(id)?.text).toBe("Hello");
  expect(heard).toEqual([`progress:${id}`]);
  store.apply([{ events: events.slice(step, step + 1) }]);
  expect(store.streamed(id)).toBeUndefined();
});
