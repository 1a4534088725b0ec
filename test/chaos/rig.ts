import { randomInt } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Dice } from "../simulation/dice.ts";
import { type ModelReply, type ModelRequest, startModelServer } from "../support/model-server.ts";
import { type PostgresServer, startPostgres } from "../support/postgres-server.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { replyTo, workspaceFiles } from "./team.ts";

/**
 * One call as the model saw it. Calls with the same `step` ask for the same step of the same session. `onWaking`: a
 * node that had been frozen sent it, perhaps because it was frozen in the middle of sending.
 */
export type Ask = { tag: string; step: string; node: number; at: number; open: boolean; onWaking?: boolean };
/** A node was taken out while the model was answering it for these conversations. */
export type Outage = { at: number; tags: Set<string> };

/** Servers, their database and their model, all on loopback, and the record of what was done to them. */
export class Rig {
  readonly dice: Dice;
  readonly timeIsUp: AbortSignal;
  readonly nodes: TestServer[] = [];
  readonly asks: Ask[] = [];
  readonly outages: Outage[] = [];
  readonly folder = mkdtempSync(join(tmpdir(), "muster-chaos-"));
  readonly dataDir = join(this.folder, "0", ".muster");
  /** Aborts with the first broken guarantee, or when time is up. */
  readonly failure = new AbortController();
  /** Run last to first. */
  readonly cleanUps: (() => unknown)[] = [() => rmSync(this.folder, { recursive: true })];
  postgres: PostgresServer | undefined;
  databaseUrl: string | undefined;
  meddle: (reply: ModelReply, ask: Ask) => ModelReply | Promise<ModelReply> = (reply) => reply;
  readonly #stampFile = join(this.folder, "stamps");

  constructor(seed: number, minutes: number) {
    this.dice = new Dice(seed);
    this.timeIsUp = AbortSignal.timeout(minutes * 60_000);
  }

  /** One node is on SQLite. Several share PostgreSQL and nothing else. */
  async start(count: number, files: Record<string, string> = {}): Promise<void> {
    writeFileSync(this.#stampFile, "");
    const model = await startModelServer((request) => this.#answer(request), { record: false });
    this.cleanUps.push(model.close);
    if (count > 1) {
      this.postgres = await startPostgres();
      this.cleanUps.push(this.postgres.remove);
      this.databaseUrl = await this.postgres.createDatabase();
    }
    const startNode = async (node: number): Promise<void> => {
      const env = {
        OPENAI_BASE_URL: model.url,
        OPENAI_API_KEY: `key-of-node-${node}`,
        MUSTER_MODEL: "openai/scripted",
        DATABASE_URL: this.databaseUrl ?? "",
        MUSTER_TOKEN: "one token for all",
        CHAOS_STAMPS: this.#stampFile,
      };
      const dir = join(this.folder, String(node));
      // Below the range from which the system gives out ports, so that it is still free after a kill.
      const port = randomInt(12_000, 32_000);
      const server = await startServer({ dir, port, files: { ...workspaceFiles, ...files }, env });
      this.nodes[node] = server;
      this.cleanUps.push(server.close);
    };
    await Promise.all(Array.from({ length: count }, (_, node) => startNode(node)));
  }

  sleep(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.failure.signal });
  }

  async until(passes: () => unknown): Promise<void> {
    while (!(await passes())) await this.sleep(20);
  }

  /** Waits until a node is in the middle of a model call, and notes that it is about to be taken out. */
  async pickVictim(): Promise<TestServer> {
    const open = (): Ask[] => this.asks.filter((ask) => ask.open);
    let asks: Ask[] = [];
    while (asks.length === 0) asks = await this.sleep(10).then(open);
    const { node } = this.dice.pick(asks);
    this.outages.push({ at: Date.now(), tags: new Set(asks.filter((ask) => ask.node === node).map(({ tag }) => tag)) });
    return this.nodes[node];
  }

  stamps(): string[] {
    return readFileSync(this.#stampFile, "utf8").split("\n").slice(0, -1);
  }

  async #answer(request: ModelRequest): Promise<ModelReply> {
    const { messages, headers, index, signal } = request;
    const heard = messages.filter(({ role }) => role === "user").map(({ text }) => text);
    if (new Set(heard).size < heard.length) this.failure.abort(new Error(`A model heard something twice: ${heard}`));
    const tag = String(/chat-\d+/.exec(heard[0])?.[0]);
    const step = `Step ${messages.filter(({ role }) => role === "assistant").length + 1} after "${heard[0]}"`;
    const ask = { tag, step, node: Number(headers.authorization?.at(-1)), at: Date.now(), open: true };
    this.asks[index] = ask;
    await sleep(20 + this.dice.below(180), undefined, { signal }).catch(() => {});
    ask.open = false;
    return this.meddle(replyTo(request, tag), ask);
  }
}
