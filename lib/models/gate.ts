type Waiter = { admit: (slot: Slot) => void; onWait: (reason: string) => void; reason?: string };
export type Slot = { since: number };

/** How long after a cool-down the provider is held to the number of calls that it was seen to take. */
const cautionMs = 10_000;

/** The queue in front of one provider: a cap on calls in flight, and a cool-down that all its callers share. */
export class Gate {
  maxInFlight = 16;
  /** When a call last succeeded, on the clock of `performance.now`. */
  lastSuccess = 0;
  readonly #label: string;
  readonly #slots = new Set<Slot>();
  readonly #queue = new Set<Waiter>();
  #coolUntil = 0;
  #taken = Number.POSITIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;
  #announced = "";

  constructor(label: string) {
    this.#label = label;
  }

  /** Waits its turn. Gives nothing if aborted first. */
  enter(signal: AbortSignal, onWait: (reason: string) => void): Promise<Slot | undefined> | Slot | undefined {
    if (signal.aborted) return undefined;
    if (this.#queue.size === 0 && this.#hasRoom()) return this.#take();
    return new Promise((resolve) => {
      const abandon = (): void => {
        this.#queue.delete(waiter);
        this.#advance();
        resolve(undefined);
      };
      const admit = (slot: Slot): void => {
        signal.removeEventListener("abort", abandon);
        resolve(slot);
      };
      const waiter: Waiter = { admit, onWait };
      signal.addEventListener("abort", abandon, { once: true });
      this.#queue.add(waiter);
      this.#advance();
      if (this.#queue.has(waiter)) this.#tell(waiter);
    });
  }

  /** With `coolMs`, the provider refused this call, and nobody calls it for that long. */
  leave(slot: Slot, coolMs?: number): void {
    this.#slots.delete(slot);
    if (coolMs !== undefined) {
      this.#coolUntil = Math.max(this.#coolUntil, performance.now() + coolMs);
      this.#taken = this.#slots.size || Number.POSITIVE_INFINITY;
    }
    this.#advance();
  }

  /** Whether the provider has finished a call since `time`, or is still at work on one from before it. */
  hasServedSince(time: number): boolean {
    return this.lastSuccess > time || [...this.#slots].some((slot) => slot.since < time);
  }

  #hasRoom(): boolean {
    const sinceCooling = performance.now() - this.#coolUntil;
    if (sinceCooling > cautionMs) this.#taken = Number.POSITIVE_INFINITY;
    return sinceCooling >= 0 && this.#slots.size < Math.min(this.maxInFlight, this.#taken);
  }

  #take(): Slot {
    const slot = { since: performance.now() };
    this.#slots.add(slot);
    return slot;
  }

  #advance(): void {
    clearTimeout(this.#timer);
    const now = performance.now();
    for (const waiter of this.#queue) {
      if (!this.#hasRoom()) break;
      this.#queue.delete(waiter);
      waiter.admit(this.#take());
    }
    if (this.#queue.size === 0) return;
    const cooling = this.#coolUntil > now;
    const untilChange = this.#coolUntil + (cooling ? 0 : cautionMs) - now;
    if (untilChange > 0) this.#timer = setTimeout(() => this.#advance(), Math.ceil(untilChange));
    const reason =
      cooling || this.#taken < this.maxInFlight
        ? `Waiting for ${this.#label}'s rate limit`
        : `Waiting for a free slot: ${this.#label} is given ${this.maxInFlight} at a time`;
    if (reason === this.#announced) return;
    this.#announced = reason;
    for (const waiter of this.#queue) this.#tell(waiter);
  }

  #tell(waiter: Waiter): void {
    if (waiter.reason === this.#announced) return;
    waiter.reason = this.#announced;
    waiter.onWait(waiter.reason);
  }
}
