import { monthOf } from "../journal/reduce-turn.ts";
import type { Conversations } from "../store/types.ts";
import type { Reservation } from "../turn/turn-host.ts";

export type MonthlyCapOf = (ownerId: string) => Promise<number | undefined>;

/** Longer than projections lag, so that a cost is always in the stored total, in `recent`, or briefly in both. */
const RECENT_MS = 3000;
const UNLIMITED: Reservation = { settle: () => {} };

type Account = { held: number; recent: { usd: number; at: number }[] };

/** Holds each user to the monthly cap that the owner set, across all their conversations. No action lifts it. */
export class Allowances {
  readonly #conversations: Conversations;
  readonly #capOf: MonthlyCapOf | undefined;
  readonly #accounts = new Map<string, Account>();

  constructor(conversations: Conversations, capOf: MonthlyCapOf | undefined) {
    this.#conversations = conversations;
    this.#capOf = capOf;
  }

  /** `uncounted` says why a user with a cap may not make this call at all, and is asked only for such a user. */
  async reserve(ownerId: string, estimate: number, uncounted: () => string | undefined): Promise<Reservation> {
    const cap = await this.#capOf?.(ownerId);
    if (cap === undefined) return UNLIMITED;
    const refusal = uncounted();
    if (refusal) return { refusal };
    const asked = Date.now();
    const stored = await this.#conversations.spent(ownerId, monthOf(asked));
    const account = this.#accounts.get(ownerId) ?? { held: 0, recent: [] };
    this.#accounts.set(ownerId, account);
    account.recent = account.recent.filter(({ at }) => at > asked - RECENT_MS);
    const spent = account.recent.reduce((total, { usd }) => total + usd, stored.usd + account.held);
    if (spent >= cap || spent + estimate > cap) {
      return { refusal: `Paused at your monthly spending cap of $${cap}. Only the owner can raise it.` };
    }
    account.held += estimate;
    return {
      settle: (usd) => {
        account.held -= estimate;
        account.recent.push({ usd, at: Date.now() });
      },
    };
  }
}
