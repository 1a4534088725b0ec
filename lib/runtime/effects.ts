import type { TurnHost } from "../turn/turn-host.ts";

export type Effect = {
  /** May give a last act, which is done once the effect has been let go, and so does not abort it. */
  run(signal: AbortSignal): Promise<(() => void) | undefined>;
  /** Records that `run` threw. Not called once the effect is aborted. */
  failed(error: unknown): void;
  ended(): void;
};

/** Made once, because building an error for every task that ends would cost more than the task. */
const ENDED = new DOMException("The work was stopped or has ended.", "AbortError");

/** The work that is under way outside the state, at most one for each subject. Each starts after the next commit. */
export class Effects<Subject> {
  readonly #host: Pick<TurnHost, "committed">;
  readonly #running = new Map<Subject, AbortController>();

  constructor(host: Pick<TurnHost, "committed">) {
    this.#host = host;
  }

  get size(): number {
    return this.#running.size;
  }

  has(subject: Subject): boolean {
    return this.#running.has(subject);
  }

  start(subject: Subject, effect: Effect): void {
    const controller = new AbortController();
    this.#running.set(subject, controller);
    // Only a failed commit gets past `failed`, and that has already dropped the conversation.
    this.#run(subject, controller, effect).catch(() => {});
  }

  abort(subject: Subject): void {
    const controller = this.#running.get(subject);
    this.#running.delete(subject);
    controller?.abort(ENDED);
  }

  abortAll(): void {
    for (const subject of [...this.#running.keys()]) this.abort(subject);
  }

  async #run(subject: Subject, { signal }: AbortController, effect: Effect): Promise<void> {
    try {
      await this.#host.committed();
      const finish = signal.aborted ? undefined : await effect.run(signal);
      if (signal.aborted) return;
      this.#running.delete(subject);
      finish?.();
    } catch (error) {
      if (signal.aborted) return;
      this.#running.delete(subject);
      effect.failed(error);
    }
    effect.ended();
  }
}
