import assert from "node:assert/strict";
import type { JournalEvent } from "../../lib/journal/events.ts";
import type { Snapshot } from "../../lib/journal/snapshot.ts";
import { Client } from "./client.ts";
import type { Rig } from "./rig.ts";

/** What one person was told: the words of each acknowledged command, and every event that their stream brought. */
export type Visit = { id: string; tag: string; acknowledged: string[]; seen: JournalEvent[] };

/** People who each hold one conversation after another, until told to stop. */
export class Load {
  readonly visits: Visit[] = [];
  readonly client: Client;
  readonly #rig: Rig;
  readonly #people: Promise<void>[];
  #begun = 0;
  #stopping = false;

  constructor(rig: Rig, people: number) {
    this.#rig = rig;
    this.client = new Client(rig);
    const person = async (): Promise<void> => {
      while (!this.#stopping) await this.#converse(`chat-${++this.#begun}`);
    };
    this.#people = Array.from({ length: people }, () => person().catch((error) => rig.failure.abort(error)));
  }

  /** Resolves when every conversation that was begun has ended. */
  async finish(): Promise<void> {
    this.#stopping = true;
    await Promise.all(this.#people);
    this.#rig.failure.signal.throwIfAborted();
  }

  async #converse(tag: string): Promise<void> {
    const { dice, failure } = this.#rig;
    const worker = dice.pick(["planner", "boss"]);
    const { id } = JSON.parse(await this.client.send("POST", "/api/sessions", JSON.stringify({ worker }), tag));
    const visit: Visit = { id, tag, acknowledged: [], seen: [] };
    this.visits.push(visit);
    const leave = new AbortController();
    this.client.follow(id, visit.seen, dice.percent(50), leave.signal).catch((error) => failure.abort(error));
    try {
      await this.#work(visit, worker);
    } finally {
      leave.abort();
    }
  }

  async #work(visit: Visit, worker: string): Promise<void> {
    const { id, tag } = visit;
    const rig = this.#rig;
    const file = `/api/sessions/${id}/files/brief.txt`;
    await this.client.send("PUT", file, tag);
    await this.#act(visit, "run", "message", `Start ${tag}`, { files: ["brief.txt"] });
    await rig.sleep(rig.dice.below(600));
    if (worker === "boss") await this.#act(visit, "addTask_tasks", "goal", `Goal ${tag}`, { assignee: "coder" });
    if (rig.dice.percent(60)) await this.#act(visit, "run", "message", `How is ${tag} going?`);

    // A read wakes no conversation, so one that ends here has ended unattended.
    for (;;) {
      await rig.sleep(250);
      const { status, needs, cursor }: Snapshot = JSON.parse(await this.client.send("GET", `/api/sessions/${id}`));
      const [need] = needs;
      assert(!need || need.kind === "question", `${tag} waits for: ${need?.text}`);
      if (need) await this.#act(visit, "answerTask", "answer", `Answer for ${tag}`, { taskId: need.taskId });
      if (status !== "idle") continue;
      await rig.until(() => visit.seen.length >= cursor);
      break;
    }
    assert.equal(await this.client.send("GET", file), tag);
  }

  /** Some commands are sent twice at once, as by a client that lost patience. Both must get the one answer. */
  async #act(visit: Visit, name: string, field: string, words: string, more = {}): Promise<void> {
    const path = `/api/sessions/${visit.id}/actions/${name}`;
    const send = () => this.client.send("POST", path, JSON.stringify({ [field]: words, ...more }), words);
    const [answer, repeat = answer] = await Promise.all(this.#rig.dice.percent(25) ? [send(), send()] : [send()]);
    assert(JSON.parse(answer).ok, `"${words}" was refused: ${answer}`);
    assert.deepEqual(JSON.parse(repeat), JSON.parse(answer));
    visit.acknowledged.push(words);
  }
}
