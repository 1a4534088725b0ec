import assert from "node:assert/strict";
import type { JournalEvent } from "../../lib/journal/events.ts";
import { readEvents } from "../support/server/sse.ts";
import type { Rig } from "./rig.ts";

const PATIENCE_MS = 5000;
const TRY_AGAIN = [503, 507];

/** A caller behind a load balancer: each try goes to any node. */
export class Client {
  readonly #rig: Rig;
  retries = 0;
  reconnects = 0;
  /** The refusals that asked for another try, as status and error. */
  readonly refusals = new Set<string>();

  constructor(rig: Rig) {
    this.#rig = rig;
  }

  /** Repeats the request, key and all, until it is acknowledged. Any other failure than an outage is a fault. */
  async send(method: string, path: string, body?: string, key = ""): Promise<string> {
    const { dice, nodes } = this.#rig;
    for (; ; this.retries++) {
      const init = { method, body, headers: { "idempotency-key": key }, signal: AbortSignal.timeout(PATIENCE_MS) };
      const [status, text] = await dice
        .pick(nodes)
        .api.fetch(path, init)
        .then(async (response) => [response.status, await response.text()] as const)
        .catch(() => [0, ""] as const);
      if (status >= 200 && status < 300) return text;
      assert(status === 0 || TRY_AGAIN.includes(status), `${method} ${path} gave ${status}: ${text}`);
      if (status !== 0) this.refusals.add(`${status} ${JSON.parse(text).error}`);
      await this.#rig.sleep(50 + dice.below(200));
    }
  }

  /** Adds each event to `seen` until the signal aborts. A `restless` reader also hangs up by itself now and then. */
  async follow(id: string, seen: JournalEvent[], restless: boolean, signal: AbortSignal): Promise<void> {
    const { dice, nodes } = this.#rig;
    for (; !signal.aborted; this.reconnects++) {
      const stream = await dice
        .pick(nodes)
        .api.fetch(`/api/sessions/${id}/events`, { headers: { "last-event-id": String(seen.length) }, signal })
        .then(readEvents)
        .catch(() => undefined);
      for (;;) {
        const frame = await stream?.next().catch(() => undefined);
        if (!frame) break;
        if (frame.event === "progress") continue;
        assert.equal(frame.id, seen.length + 1, `The stream of ${id} has a gap or a repeat`);
        seen.push(frame.data as JournalEvent);
        if (restless && dice.percent(3)) break;
      }
      await stream?.close();
      if (signal.aborted) return;
      await this.#rig.sleep(100);
    }
  }
}
