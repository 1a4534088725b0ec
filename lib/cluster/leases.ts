import { randomInt } from "node:crypto";
import { PgBoss } from "pg-boss";
import { z } from "zod";
import type { Log } from "../runtime/environment.ts";

const QUEUE = "conversation";
/** pg-boss's least. A job with no heartbeat for this long goes to another node. */
const HEARTBEAT_SECONDS = 10;
/** A node that has not been confirmed for this long stops by itself, before another could start. */
const TRUST_MS = 8000;
const RENEW_MS = 2000;
const TICK_MS = 500;
const BATCH = 50;

type Lease = { id: string; retryCount: number; renewedAt: number };
const jobData = z.object({ conversationId: z.string() });

export type LeaseHooks = { gained(conversationId: string): void; lost(conversationId: string): void };

/** Which conversations this node writes: one pg-boss job each, active here for as long as it keeps the heartbeat. */
export class Leases {
  readonly #boss: PgBoss;
  readonly #log: Log;
  readonly #hooks: LeaseHooks;
  readonly #held = new Map<string, Lease>();
  #ticker: NodeJS.Timeout | undefined;
  #fetching: Promise<void> | undefined;
  #ticking = false;
  #taking = true;
  /**
   * A process that only runs a job of its own, and will leave when that ends, must not take on others' work. Until
   * `serveAll`, it marks its jobs with this priority and fetches only those.
   */
  #guestMark: number | undefined = -randomInt(1, 2 ** 31);

  constructor(url: string, log: Log, hooks: LeaseHooks) {
    this.#log = log;
    this.#hooks = hooks;
    this.#boss = new PgBoss({
      connectionString: url,
      application_name: "musterboard leases",
      max: 4,
      connectionTimeoutMillis: 5000,
      schedule: false,
      superviseIntervalSeconds: 1,
      monitorIntervalSeconds: 1,
    });
    this.#boss.on("error", (error) => log.debug({ err: error }, "The job queue could not reach the database."));
  }

  async start(): Promise<void> {
    await this.#boss.start();
    // `exclusive` allows one job for a key, waiting or active, so a conversation has one writer.
    await this.#boss.createQueue(QUEUE, {
      policy: "exclusive",
      heartbeatSeconds: HEARTBEAT_SECONDS,
      expireInSeconds: 23 * 3600,
      retryLimit: 1_000_000,
      retryDelay: 0,
    });
  }

  /** From now on, takes the jobs that are waiting. */
  watch(): void {
    this.#ticker ??= setInterval(() => void this.#tick(), TICK_MS).unref();
  }

  serveAll(): void {
    this.#guestMark = undefined;
  }

  /** A node that was paused finds the time gone before it can act on what it remembers. */
  holds(conversationId: string): boolean {
    const lease = this.#held.get(conversationId);
    return lease !== undefined && performance.now() - lease.renewedAt < TRUST_MS;
  }

  /** Asks for a writer, and offers to be it. */
  async want(conversationIds: string[]): Promise<void> {
    for (const conversationId of conversationIds) {
      const options = { singletonKey: conversationId, priority: this.#guestMark ?? 0 };
      const sent = await this.#boss.send(QUEUE, { conversationId }, options);
      if (!sent && this.#guestMark) await this.#boss.update(QUEUE, { conversationId }, options);
    }
    await this.take();
  }

  async take(): Promise<void> {
    // A fetch that is under way may have begun before the job was sent.
    await this.#fetching;
    this.#fetching ??= this.#fetch().finally(() => {
      this.#fetching = undefined;
    });
    await this.#fetching;
  }

  /** If this fails, the heartbeat runs out, and the next node finds nothing to do. */
  vacate(conversationId: string): void {
    const lease = this.#held.get(conversationId);
    this.#held.delete(conversationId);
    if (lease) this.#boss.deleteJob(QUEUE, lease).catch((error: unknown) => this.#trouble(error));
  }

  async stopTaking(): Promise<void> {
    this.#taking = false;
    await this.#fetching;
  }

  /** Puts every job back in the queue at once. */
  async close(): Promise<void> {
    clearInterval(this.#ticker);
    const leases = [...this.#held.values()];
    this.#held.clear();
    if (leases.length > 0) await this.#boss.fail(QUEUE, leases).catch((error: unknown) => this.#trouble(error));
    await this.#boss.stop({ graceful: false });
  }

  async #fetch(): Promise<void> {
    if (!this.#taking) return;
    const renewedAt = performance.now();
    const only = this.#guestMark ? { minPriority: this.#guestMark, maxPriority: this.#guestMark } : {};
    const jobs = await this.#boss
      .fetch(QUEUE, { batchSize: BATCH, ...only })
      .catch((error: unknown) => this.#trouble(error));
    for (const { id, retryCount, data } of jobs ?? []) {
      const { conversationId } = jobData.parse(data);
      this.#lose(conversationId);
      this.#held.set(conversationId, { id, retryCount, renewedAt });
      this.#hooks.gained(conversationId);
    }
    if (jobs?.length === BATCH) await this.#fetch();
  }

  /** Leases run out here even while the database is not answering. */
  async #tick(): Promise<void> {
    for (const conversationId of [...this.#held.keys()]) if (!this.holds(conversationId)) this.#lose(conversationId);
    if (this.#ticking) return;
    this.#ticking = true;
    const now = performance.now();
    const leases = [...this.#held];
    if (leases.some(([, lease]) => now - lease.renewedAt > RENEW_MS)) {
      await this.#renew(leases, now).catch((error: unknown) => this.#trouble(error));
    }
    await this.take();
    this.#ticking = false;
  }

  async #renew(leases: [string, Lease][], at: number): Promise<void> {
    const { settled } = await this.#boss.touch(
      QUEUE,
      leases.map(([, lease]) => lease),
    );
    const kept = new Set(settled);
    for (const [conversationId, lease] of leases) {
      if (this.#held.get(conversationId) !== lease) continue;
      if (kept.has(lease.id) && this.holds(conversationId)) lease.renewedAt = at;
      else this.#lose(conversationId);
    }
  }

  #lose(conversationId: string): void {
    if (this.#held.delete(conversationId)) this.#hooks.lost(conversationId);
  }

  #trouble(error: unknown): undefined {
    this.#log.debug({ err: error }, "The job queue could not reach the database.");
  }
}
