import assert from "node:assert/strict";
import type { JournalEvent } from "../../lib/journal/events.ts";
import { startsTurn } from "../../lib/journal/lookup.ts";
import { textOf } from "../../lib/journal/reply.ts";
import type { ConversationState } from "../../lib/journal/state.ts";
import { toWire } from "../../lib/journal/wire.ts";
import { openStore } from "../../lib/store/open-store.ts";
import { Witness } from "../simulation/witness.ts";
import type { Visit } from "./load.ts";
import type { Rig } from "./rig.ts";

export type Audited = Visit & { events: JournalEvent[]; state: ConversationState };

/** Stops the nodes, and holds what is stored to what the clients, the model and the tool saw. */
export async function audit(rig: Rig, visits: Visit[], modelFails: boolean): Promise<Audited[]> {
  for (const code of await Promise.all(rig.nodes.map((node) => node.kill("SIGTERM")))) {
    assert.equal(code, 0, "A node had died, or did not shut down cleanly");
  }
  const store = await openStore({ dataDir: rig.dataDir, databaseUrl: rig.databaseUrl });
  rig.cleanUps.push(store.close);
  const stamps = rig.stamps();
  const audited: Audited[] = [];
  for (const visit of visits) {
    // The simulation's rules hold after each commit. They include that a notice is queued once and heard once.
    const witness = new Witness(visit.id, 100);
    const where = { conversationId: visit.id };
    const commits = await store.prisma.commit.findMany({ where, orderBy: { firstSeq: "asc" } });
    for (const { events } of commits) witness.stored(JSON.parse(events));
    const found = { ...visit, events: witness.events, state: witness.state };
    checkClient(found);
    checkSteps(found, rig);
    checkStamps(found, stamps);
    checkEnding(found, modelFails);
    assert.equal((await store.conversations.find(visit.id))?.status, "idle", `The list shows ${visit.tag} as at work`);
    const tasks = [...found.state.boards.values()].flatMap((board) => [...board.tasks.values()]);
    const rows = await store.prisma.task.findMany({ where });
    assert.deepEqual(rows.map(({ status }) => status).sort(), tasks.map(({ status }) => status).sort());
    audited.push(found);
  }
  assert.equal(await store.prisma.conversation.count(), visits.length, "A conversation was created twice");
  return audited;
}

function checkClient({ tag, events, acknowledged, seen }: Audited): void {
  const stored = events.flatMap((event) => {
    if (event.type === "input-queued") return event.input.kind === "message" ? event.input.text : [];
    if (event.type !== "task-change") return [];
    if (event.kind === "answered") return event.answer;
    return event.kind === "added" && event.by === "person" ? event.goal : [];
  });
  assert.deepEqual(stored, acknowledged, `A command of ${tag} was lost or recorded twice`);
  const wire = JSON.parse(JSON.stringify(events.slice(0, seen.length).map(toWire)));
  assert.deepEqual(seen, wire, `The stream of ${tag} showed what is not stored`);
}

function checkSteps({ tag, events }: Audited, { asks }: Rig): void {
  const own = asks.filter((ask) => ask.tag === tag);
  let claimedAt = 0;
  for (const event of events) {
    if (event.type === "conversation-claimed") claimedAt = event.at;
    if (event.type !== "step-finished") continue;
    const ask = asks[Number(/^Reply (\d+)/.exec(textOf(event.parts))?.[1])];
    const last = own.findLast((other) => other === ask || (other.step === ask.step && !other.onWaking));
    assert(ask === last, `${ask.step} was asked of the model again after it was stored`);
    assert(ask.at >= claimedAt, `${ask.step} was stored by a node that had lost the conversation`);
  }
}

function checkStamps({ tag, state }: Audited, stamps: string[]): void {
  const calls = [...state.sessions.values()]
    .flatMap(({ history }) => history.flatMap((entry) => (entry.type === "step" ? entry.calls : [])))
    .filter(({ name }) => name === "stamp" || name === "peek")
    .map(({ name, input, result }) => ({ name, label: JSON.parse(input).label, result: result?.text }));
  const tasks = [...state.boards.values()]
    .flatMap((board) => [...board.tasks.values()])
    .filter(({ assignee, attempts }) => (assignee === "stamp" || assignee === "peek") && attempts.length > 0)
    .map((task) => ({ name: task.assignee, label: Object(task.input).label, result: task.error ?? task.output }));
  const unexplained = stamps.filter((label) => label.startsWith(`${tag}/`));
  for (const { name, label, result } of [...calls, ...tasks]) {
    const ran = unexplained.includes(label) && unexplained.splice(unexplained.indexOf(label), 1).length > 0;
    if (name === "stamp" && String(result).startsWith("outcome_unknown")) continue;
    assert.equal(result, `Done ${label}`);
    assert(ran || name === "peek", `${label} has a result, but never ran`);
  }
  assert.deepEqual(unexplained, [], "A tool ran twice, or for a step that is not stored");
}

/** Where the model fails, it may do so past its retries, and then a task or a turn may fail. */
function checkEnding({ tag, state }: Audited, modelFails: boolean): void {
  for (const { outcome, boards } of state.runs) {
    // A tool task that a kill cut off has failed, which leaves its run incomplete.
    const cutOff = [...boards].some(({ tasks }) =>
      [...tasks.values()].some(({ error }) => error?.startsWith("outcome_unknown")),
    );
    const expected = outcome === "finished" || (cutOff && outcome === "incomplete");
    assert(modelFails ? outcome : expected, `A run of ${tag} ended as ${outcome}`);
  }
  for (const { inbox } of state.sessions.values()) assert(!inbox.some(startsTurn), `${tag} has an unheard notice`);
  if (modelFails) return;
  for (const board of state.boards.values()) {
    for (const { goal, assignee, status, attempts, output } of board.tasks.values()) {
      assert.equal(attempts.length, 1, `${goal} took ${attempts.length} attempts`);
      assert(status === "completed" || assignee === "stamp", `${goal} is ${status}`);
      if (assignee === "asker") assert(String(output).endsWith(`Answer for ${tag}`), `${goal} missed its answer`);
    }
  }
}
