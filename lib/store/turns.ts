import { setImmediate as nextTurn } from "node:timers/promises";

/** How long synchronous queries may follow one another before timers and sockets get a turn. */
const MAX_BUSY_MS = 2;

/** Shares one synchronous connection: between its callers, first come first served, and with the event loop. */
export class Turns {
  #last: Promise<void> = Promise.resolve();
  #busySince: number | undefined;

  /** Resolves, once all earlier callers are done, to the function that ends this caller's turn. */
  async take(): Promise<() => void> {
    const earlier = this.#last;
    let release = (): void => {};
    this.#last = new Promise((resolve) => {
      release = resolve;
    });
    await earlier;
    await this.yieldIfBusy();
    return release;
  }

  async run<T>(work: () => T | Promise<T>): Promise<T> {
    const release = await this.take();
    try {
      return await work();
    } finally {
      release();
    }
  }

  async yieldIfBusy(): Promise<void> {
    if (this.#busySince !== undefined && performance.now() - this.#busySince > MAX_BUSY_MS) await nextTurn();
    if (this.#busySince !== undefined) return;
    this.#busySince = performance.now();
    setImmediate(() => {
      this.#busySince = undefined;
    });
  }
}
