import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Log } from "../runtime/environment.ts";

const CHANNEL = "musterboard";
/** A notification holds under 8,000 bytes. */
const CHUNK = 7800;
const RECONNECT_MS = 250;
const PROBE_MS = 3000;
const MAX_UNSENT = 10_000;

export type BusHooks = {
  hear(message: unknown): void;
  /** The connection is up again, and whatever was sent while it was down is lost. */
  reconnected(): void;
};

/**
 * Messages from each node to all the others, over LISTEN/NOTIFY. They arrive in order or not at all. What is pending
 * goes out in one transaction, whose notifications PostgreSQL delivers together, so a long batch can be cut in chunks.
 */
export class Bus {
  readonly #url: string;
  readonly #hooks: BusHooks;
  readonly #log: Log;
  readonly #node = randomUUID();
  readonly #probe = setInterval(() => this.#flushSoon(0), PROBE_MS).unref();
  #client: pg.Client | undefined;
  #unsent = new Map<unknown, object>();
  #timer: NodeJS.Timeout | undefined;
  #sending: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(url: string, log: Log, hooks: BusHooks) {
    this.#url = url;
    this.#log = log;
    this.#hooks = hooks;
  }

  async connect(): Promise<void> {
    const client = new pg.Client({
      connectionString: this.#url,
      application_name: "musterboard listener",
      keepAlive: true,
      connectionTimeoutMillis: 5000,
      query_timeout: 5000,
    });
    let chunks: string[] = [];
    client.on("notification", ({ payload = "" }) => {
      const [node, more, chunk = ""] = payload.split(" ");
      if (node === this.#node) return;
      chunks.push(chunk);
      if (more !== "0") return;
      const text = Buffer.from(chunks.join(""), "base64").toString();
      chunks = [];
      this.#deliver(text);
    });
    client.on("error", (error) => this.#lost(client, error));
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
    } catch (error) {
      void client.end().catch(() => {});
      throw error;
    }
    this.#client = client;
    if (this.#closed) await client.end();
  }

  /** `wait` lets messages gather. Of those with the same `key`, only the last goes. */
  send(message: object, { wait = 0, key = message }: { wait?: number; key?: unknown } = {}): void {
    if (this.#unsent.size >= MAX_UNSENT) return;
    this.#unsent.delete(key);
    this.#unsent.set(key, message);
    this.#flushSoon(wait);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#probe);
    await this.#flush();
    await this.#client?.end();
  }

  #flushSoon(wait: number): void {
    if (wait === 0) setImmediate(() => void this.#flush());
    else this.#timer ??= setTimeout(() => void this.#flush(), wait);
  }

  #flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#sending = this.#sending.then(() => this.#notify());
    return this.#sending;
  }

  /** With nothing to send it still asks the server, which is how a connection that died in silence is found. */
  async #notify(): Promise<void> {
    const client = this.#client;
    if (!client) return;
    const text =
      this.#unsent.size > 0 ? Buffer.from(JSON.stringify([...this.#unsent.values()])).toString("base64") : "";
    this.#unsent = new Map();
    const count = Math.ceil(text.length / CHUNK);
    // Each says how many follow, which also keeps PostgreSQL from folding two equal chunks into one.
    const payloads = Array.from(
      { length: count },
      (_, at) => `${this.#node} ${count - at - 1} ${text.slice(at * CHUNK, (at + 1) * CHUNK)}`,
    );
    await client
      .query("SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload", [CHANNEL, payloads])
      .catch((error: unknown) => this.#lost(client, error));
  }

  #deliver(text: string): void {
    try {
      for (const message of JSON.parse(text)) this.#hooks.hear(message);
    } catch (error) {
      this.#log.warn({ err: error }, "Ignored a message that this build cannot read. Do all nodes run the same one?");
    }
  }

  #lost(client: pg.Client, error: unknown): void {
    if (this.#client !== client || this.#closed) return;
    this.#client = undefined;
    void client.end().catch(() => {});
    this.#log.warn({ err: error }, "Lost the connection that listens to other nodes. Reconnecting.");
    void this.#reconnect();
  }

  async #reconnect(): Promise<void> {
    while (!this.#closed && !this.#client) await sleep(RECONNECT_MS).then(() => this.connect().catch(() => {}));
    if (!this.#closed) this.#hooks.reconnected();
  }
}
