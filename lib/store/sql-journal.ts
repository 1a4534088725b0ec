import { setImmediate as nextTurn } from "node:timers/promises";
import { driverFailure, fenced } from "./errors.ts";
import { type Queries, repeated, type SqlValue } from "./sql.ts";
import type { Journal, Numbered } from "./types.ts";

type Append = {
  conversationId: string;
  values: SqlValue[];
  size: number;
  resolve(): void;
  reject(error: unknown): void;
};

const MAX_BATCH_APPENDS = 64;
const MAX_BATCH_CHARACTERS = 4 * 2 ** 20;

/** Failures that one append can cause, and after which the statement has certainly stored nothing. */
const ONE_APPENDS_FAULT = new Set(["23503", "40P01", "53100", "SQLITE_FULL", "SQLITE_TOOBIG"]);

/** The number of the last stored event of the row that is called `"Conversation"`. */
export const JOURNAL_HEAD = `COALESCE((SELECT "lastSeq" FROM "Commit" WHERE "conversationId" = "Conversation".id
  ORDER BY "firstSeq" DESC LIMIT 1), 0)`;

export const COMMIT_COLUMNS: string[] = ["conversationId", "firstSeq", "lastSeq", "events"];

export function commitValues(conversationId: string, events: readonly Numbered[]): [string, number, number, string] {
  return [conversationId, events[0]?.seq ?? 0, events.at(-1)?.seq ?? 0, JSON.stringify(events)];
}

/** Stores each commit that continues its conversation, skips the others, and names the conversations that it wrote. */
function appendSql(count: number): string {
  return `INSERT INTO "Commit" ("conversationId", "firstSeq", "lastSeq", events)
    SELECT column1, column2, column3, column4
    FROM (VALUES ${repeated("(?, CAST(? AS INTEGER), CAST(? AS INTEGER), ?)", count)}) AS batch
    WHERE column2 = 1 + (SELECT ${JOURNAL_HEAD} FROM "Conversation" WHERE id = column1)
    ON CONFLICT DO NOTHING RETURNING "conversationId"`;
}

/** Appends that are pending together share one statement, and so one fsync. */
export class SqlJournal implements Journal {
  readonly #queries: Queries;
  readonly #appendSql: string[] = [];
  #pending: Append[] = [];
  #draining = false;

  constructor(queries: Queries) {
    this.#queries = queries;
  }

  append = (conversationId: string, events: readonly Numbered[]): Promise<void> =>
    new Promise((resolve, reject) => {
      if (events.length === 0) return resolve();
      const values = commitValues(conversationId, events);
      this.#pending.push({ conversationId, values, size: values[3].length, resolve, reject });
      if (!this.#draining) void this.#drain();
    });

  read = async (conversationId: string, after = 0, enough = 2 ** 31): Promise<unknown[]> => {
    const commits = await this.#queries.query<{ events: string }>(
      `SELECT events FROM "Commit" WHERE "conversationId" = ? AND "lastSeq" > CAST(? AS BIGINT) AND "firstSeq" >= COALESCE(
         (SELECT MAX("firstSeq") FROM "Commit" WHERE "conversationId" = ? AND "firstSeq" <= CAST(? AS BIGINT)), 0)
       AND "firstSeq" <= CAST(? AS BIGINT) ORDER BY "firstSeq"`,
      [conversationId, after, conversationId, after, after + enough],
    );
    return commits.flatMap((commit) => JSON.parse(commit.events) as Numbered[]).filter((event) => event.seq > after);
  };

  async #drain(): Promise<void> {
    this.#draining = true;
    while (this.#pending.length > 0) {
      // The other conversations of this tick join in meanwhile.
      await nextTurn();
      await this.#write(this.#takeBatch());
    }
    this.#draining = false;
  }

  /** At most one append of each conversation, because the next must see it stored. */
  #takeBatch(): Append[] {
    const batch = new Map<string, Append>();
    let size = 0;
    this.#pending = this.#pending.filter((append) => {
      if (batch.size >= MAX_BATCH_APPENDS || size >= MAX_BATCH_CHARACTERS || batch.has(append.conversationId))
        return true;
      batch.set(append.conversationId, append);
      size += append.size;
      return false;
    });
    return [...batch.values()];
  }

  async #write(batch: Append[]): Promise<void> {
    const sql = this.#appendSql[batch.length] ?? appendSql(batch.length);
    this.#appendSql[batch.length] = sql;
    try {
      const values = batch.flatMap((append) => append.values);
      const rows = await this.#queries.query<{ conversationId: string }>(sql, values);
      const written = new Set(rows.map((row) => row.conversationId));
      for (const append of batch) {
        if (written.has(append.conversationId)) append.resolve();
        else append.reject(fenced(append.conversationId));
      }
    } catch (error) {
      const separable = batch.length > 1 && ONE_APPENDS_FAULT.has(driverFailure(error).code);
      for (const append of batch) {
        if (separable) await this.#write([append]);
        else append.reject(error);
      }
    }
  }
}
