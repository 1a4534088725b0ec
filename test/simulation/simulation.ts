import assert from "node:assert/strict";
import { setImmediate as tick } from "node:timers/promises";
import type { Clock } from "@sinonjs/fake-timers";
import { statusOf } from "../../lib/journal/activity.ts";
import { chatOf } from "../../lib/journal/lookup.ts";
import { needsOf } from "../../lib/journal/needs.ts";
import type { Models, StepRequest, StepResult } from "../../lib/models/types.ts";
import type { Environment } from "../../lib/runtime/environment.ts";
import { createMemoryStore } from "../../lib/store/memory-store.ts";
import { Dice } from "./dice.ts";
import { MortalNode } from "./mortal-node.ts";
import { plainReply, randomReply } from "./random-model.ts";
import { type Action, decide, randomAction } from "./random-person.ts";
import { drawEnvironment } from "./team.ts";
import { Witness } from "./witness.ts";

const FIVE_MINUTES = 300_000;
const MAX_WIND_DOWN_STEPS = 2000;
const facts: Models["facts"] = () => ({ id: "sim", contextTokens: 1e9, seesImages: false, priceOf: () => 0 });

/** One conversation, in which the dice decide what a model, a tool, the person, the clock and the process do next. */
export class Simulation {
  witness!: Witness;
  crashes = 0;
  readonly #dice: Dice;
  readonly #clock: Clock;
  readonly #store = createMemoryStore();
  readonly #environment: Environment;
  /** Model calls and tools that are under way. Calling one lets it finish. */
  readonly #held = new Set<() => void>();
  readonly #unacknowledged = new Map<string, Action>();
  readonly #effects = new Set<string>();
  readonly #calling = new Map<string, AbortSignal>();
  readonly #faults: unknown[] = [];
  #node!: MortalNode;
  #serial = 0;
  #windingDown = false;

  constructor(seed: number, clock: Clock) {
    this.#dice = new Dice(seed);
    this.#clock = clock;
    const models = { facts, step: (request: StepRequest) => this.#step(request) };
    this.#environment = drawEnvironment(this.#dice, models, (callId) => this.#effect(callId));
  }

  async run(): Promise<void> {
    const dice = this.#dice;
    this.#boot();
    const { id } = await this.#node.runtime.createSession({ ownerId: "owner", worker: "boss", idempotencyKey: "sim" });
    this.witness = new Witness(id, this.#environment.taskChainLimit);
    this.witness.stored(await this.#store.journal.read(id));
    this.#send({ sessionId: id, name: "run", input: { message: "Begin", review: dice.percent(15) } });
    const meddling = dice.pick([4, 15, 40]);
    for (let steps = 20 + dice.below(100); steps > 0; steps--) {
      await dice.choose<unknown>([
        [this.#held.size > 0 ? 100 : 0, () => this.#finishOne()],
        [meddling, () => this.#send(randomAction(dice, this.witness.state, ++this.#serial))],
        [3, () => tick().then(() => this.#clock.jump(dice.pick([200, 200, 11_000, FIVE_MINUTES])))],
        [2, () => Object.assign(this.#node, dice.percent(25) ? { dead: true } : { appendsLeft: 1 + dice.below(3) })],
      ]);
      await this.#pass(dice.pick([0, 1, 2, 4, 4]));
    }
    await this.#windDown();
    await this.#node.runtime.close();
  }

  /** The models now only reply, and the person only meets needs. Everything must come to an end. */
  async #windDown(): Promise<void> {
    const { state } = this.witness;
    this.#windingDown = true;
    for (let steps = 0, quiet = 0; quiet < 3; steps++) {
      assert(steps < MAX_WIND_DOWN_STEPS, "the run does not end");
      const { cursor } = state;
      const [need] = needsOf(state);
      const busy = this.#held.size + this.#unacknowledged.size > 0;
      if (this.#held.size > 0) this.#finishOne();
      else if (need && !busy) this.#send(decide(this.#dice, need, ++this.#serial), quiet > 0);
      else if (quiet === 1) this.#clock.tick(1000);
      await this.#pass(busy ? 2 : 8);
      quiet = busy || need || state.cursor > cursor || this.#held.size > 0 ? 0 : quiet + 1;
    }
    assert.equal(statusOf(state, chatOf(state)), "idle", "the state says that work is owed, but nothing does it");
    const unended = state.runs.filter((run) => !run.outcome);
    assert.deepEqual(unended, [], "a run has not ended");
    const posts = [...state.sessions.values()].flatMap((session) => [...session.posts.keys()]);
    assert.deepEqual(posts, [], "a post is still open, though nobody is answering it");
    this.witness.checkRows();
  }

  /** Lets the event loop turn, or with no turn lets the next step fall into the same commit. */
  async #pass(turns: number): Promise<void> {
    for (let left = turns === 0 ? this.#dice.below(40) : 0; left > 0; left--) await Promise.resolve();
    for (let left = turns; left > 0; left--) await tick();
    if (this.#node.dead) await this.#recover();
    if (this.#faults.length > 0) throw this.#faults[0];
    if (this.#node.live) this.witness.compare(this.#node.live);
  }

  #boot(): void {
    this.#node = new MortalNode(this.#environment, this.#store, this.#dice, {
      stored: (events) => this.#noting(() => this.witness.stored(events)),
      projected: (projection) => this.witness.projected(projection),
      logged: (fields) => this.#faults.push((fields as { err?: unknown }).err ?? fields),
    });
  }

  /** A client that got no answer sends its command again, under the same key. */
  async #recover(): Promise<void> {
    this.crashes++;
    await this.#node.runtime.close();
    this.#held.clear();
    this.#boot();
    await this.#node.runtime.recover();
    for (const [key, action] of this.#unacknowledged) this.#send(action, false, key);
  }

  #send(action: Action, mustSucceed = false, idempotencyKey = `key ${++this.#serial}`): void {
    const node = this.#node;
    this.#unacknowledged.set(idempotencyKey, action);
    node.runtime
      .act({ ownerId: "owner", ...action, idempotencyKey })
      .then((result) => {
        if (node.dead) return;
        this.#unacknowledged.delete(idempotencyKey);
        assert(result.ok || !mustSucceed, `a need cannot be met: ${JSON.stringify(result)}`);
        const stored = this.witness.state.commandResults.get(`${action.sessionId} ${action.name} ${idempotencyKey}`);
        assert(stored, "an acknowledged command is not stored");
      })
      .catch((error) => node.dead || this.#faults.push(error));
  }

  #finishOne(): void {
    const finish = this.#dice.pick([...this.#held]);
    this.#held.delete(finish);
    finish();
  }

  #step(request: StepRequest): Promise<StepResult> {
    const { signal, cacheKey } = request;
    const aborted: StepResult = { ...plainReply(0), parts: [], ok: false, failure: "aborted", message: "Aborted" };
    if (signal.aborted) return Promise.resolve(aborted);
    const session = this.#node.dead ? undefined : this.#noting(() => this.witness.callerOf(request));
    if (!session) return new Promise(() => {});
    if (session.kind !== "agent" && this.#calling.get(cacheKey)?.aborted === false) {
      this.#faults.push(new Error("a session has two model calls at once"));
    }
    this.#calling.set(cacheKey, signal);
    return new Promise((resolve) => {
      const finish = (): void => {
        const serial = ++this.#serial;
        this.#calling.delete(cacheKey);
        resolve(this.#windingDown ? plainReply(serial) : randomReply(this.#dice, request, session, serial));
      };
      this.#held.add(finish);
      signal.addEventListener("abort", () => this.#held.delete(finish) && resolve(aborted));
    });
  }

  /** A tool with a side effect, which ignores being aborted. */
  #effect(callId: string): Promise<string> {
    if (this.#effects.has(callId)) this.#faults.push(new Error("a tool with a side effect ran twice"));
    this.#effects.add(callId);
    return new Promise((resolve, reject) => {
      this.#held.add(() => (this.#dice.percent(80) ? resolve("Stamped") : reject(new Error("Out of ink"))));
    });
  }

  /** The runtime would take a throw for a fault of the store or the model, so a broken rule is kept aside. */
  #noting<Value>(check: () => Value): Value | undefined {
    try {
      return check();
    } catch (error) {
      this.#faults.push(error);
      return undefined;
    }
  }
}
