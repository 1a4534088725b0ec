import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { ActionResult } from "../journal/action-schema.ts";
import { conversationIdOf } from "../journal/lookup.ts";
import { codeOf, unavailable } from "../runtime/errors.ts";
import type { Write } from "../runtime/execute.ts";
import { messageOfError } from "../turn/turn-tool.ts";
import type { Leases } from "./leases.ts";
import type { Answer, Message } from "./messages.ts";

const RESEND_MS = 500;
/** Long enough for a dead node's conversation to move. */
const GIVE_UP_MS = 25_000;

export type Route = {
  leases: Pick<Leases, "holds" | "want">;
  send(message: Message): void;
  perform(write: Write): Promise<ActionResult>;
};

/** Gets each write to the node that holds its conversation. It is sent until answered, and its key makes it count once. */
export class Forwarding {
  readonly #route: Route;
  /** Fires a conversation's id when it gets a writer or one of its writes is answered. */
  readonly #stirred = new EventEmitter().setMaxListeners(0);
  readonly #asked = new Map<string, { conversationId: string; answer?: Answer }>();
  readonly #served = new Map<string, Promise<Answer | undefined>>();

  constructor(route: Route) {
    this.#route = route;
  }

  async write(given: Write): Promise<ActionResult> {
    const { leases, send } = this.#route;
    const conversationId = conversationIdOf(given.sessionId);
    const requestId = randomUUID();
    const write = { ...given, idempotencyKey: given.idempotencyKey ?? requestId };
    const request: { conversationId: string; answer?: Answer } = { conversationId };
    const giveUpAt = performance.now() + GIVE_UP_MS;
    this.#asked.set(requestId, request);
    try {
      while (!request.answer && performance.now() < giveUpAt) {
        const stirred = once(this.#stirred, conversationId, { signal: AbortSignal.timeout(RESEND_MS) }).catch(() => {});
        if (leases.holds(conversationId)) {
          request.answer = await this.#answer(write);
        } else {
          send({ type: "write", requestId, write });
          leases.want([conversationId]).catch(() => {});
        }
        if (!request.answer) await stirred;
      }
    } finally {
      this.#asked.delete(requestId);
    }
    const { answer } = request;
    if (!answer) throw unavailable("No node confirmed this in time, so it may or may not have happened.");
    if ("result" in answer) return answer.result;
    throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
  }

  stir(conversationId: string): void {
    this.#stirred.emit(conversationId);
  }

  answered(requestId: string, answer: Answer): void {
    const request = this.#asked.get(requestId);
    if (!request) return;
    request.answer ??= answer;
    this.stir(request.conversationId);
  }

  /** A refusal leaves no record in the journal, so a repeat is given the first answer from memory. */
  async serve(requestId: string, write: Write): Promise<void> {
    if (!this.#served.has(requestId)) {
      if (!this.#route.leases.holds(conversationIdOf(write.sessionId))) return;
      this.#served.set(requestId, this.#answer(write));
      setTimeout(() => this.#served.delete(requestId), GIVE_UP_MS).unref();
    }
    const answer = await this.#served.get(requestId);
    if (answer) this.#route.send({ type: "answer", requestId, answer });
    else this.#served.delete(requestId);
  }

  /** Nothing when this node could not tell, and the write should be tried again, here or elsewhere. */
  async #answer(write: Write): Promise<Answer | undefined> {
    try {
      return { result: await this.#route.perform(write) };
    } catch (error) {
      const code = codeOf(error);
      return code === "store_fenced" || code === "store_unavailable"
        ? undefined
        : { error: { code, message: messageOfError(error) } };
    }
  }
}
