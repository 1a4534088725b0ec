import assert from "node:assert/strict";
import { type JournalEvent, parseEvent } from "../../lib/journal/events.ts";
import { reduce } from "../../lib/journal/reduce.ts";
import { type ConversationState, emptyConversation, type Session } from "../../lib/journal/state.ts";
import { toWire } from "../../lib/journal/wire.ts";
import type { StepRequest } from "../../lib/models/types.ts";
import { StaleRows } from "../../lib/runtime/projection.ts";
import type { Projection } from "../../lib/store/types.ts";
import { EventRules } from "./event-rules.ts";
import { checkState, statusesOf, textOfState } from "./state-rules.ts";

const throughJson = (event: unknown): JournalEvent => parseEvent(JSON.parse(JSON.stringify(event)));

/** Sees only what reaches the store, replays it, and holds the runtime to it. It outlives every crash. */
export class Witness {
  readonly state: ConversationState;
  readonly events: JournalEvent[] = [];
  readonly #wire: ConversationState;
  readonly #rules = new EventRules();
  readonly #chainLimit: number;
  readonly #rows = new Map<string, string>();
  #compared = 0;

  constructor(id: string, chainLimit: number) {
    this.state = emptyConversation(id);
    this.#wire = emptyConversation(id);
    this.#chainLimit = chainLimit;
  }

  stored(appended: readonly unknown[]): void {
    const commit = appended.map(throughJson);
    this.events.push(...commit);
    for (const event of commit) {
      this.#rules.check(this.state, event, commit);
      reduce(this.state, event);
      reduce(this.#wire, JSON.parse(JSON.stringify(toWire(event))));
    }
    assert.deepEqual(this.#rules.owedNotices, [], "a notice is lost");
    checkState(this.state, this.#chainLimit);
    assert(statusesOf(this.#wire) === statusesOf(this.state), "the wire form folds to other statuses");
  }

  /** Says nothing while the live state has events that are not stored yet. */
  compare(live: ConversationState): void {
    if (live.cursor !== this.state.cursor || live.cursor === this.#compared) return;
    this.#compared = live.cursor;
    assert.equal(textOfState(live), textOfState(this.state), "the replayed state differs from the live one");
  }

  /** The session that a model call is for. Its prompt must hold each stored step, or one would be lost or repeated. */
  callerOf({ messages, cacheKey, system }: StepRequest): Session {
    const idsOf = (message: StepRequest["messages"][number] | undefined): string[] =>
      message?.role === "tool" ? message.answers.map((answer) => answer.toolCallId) : [];
    for (const [index, message] of messages.entries()) {
      if (message.role !== "assistant") continue;
      const calls = message.parts.flatMap((part) => (part.type === "tool-call" ? part.toolCallId : []));
      assert.deepEqual(idsOf(messages[index + 1]), calls, "a prompt has an unpaired tool call");
    }
    const steps = messages.filter(({ role }) => role === "assistant").length;
    const caller = [...this.state.turning].find(({ id, kind, worker, history }) => {
      if (cacheKey !== (kind === "agent" ? `${this.state.id}/${worker}` : id)) return false;
      return system.startsWith("You route") || history.filter(({ type }) => type === "step").length === steps;
    });
    return caller ?? assert.fail("a model was called for a step that is stored already, or outside any turn");
  }

  projected(projection: Projection): void {
    for (const [key, row] of rowsOf(projection)) this.#rows.set(key, row);
  }

  checkRows(): void {
    const rebuilt = new StaleRows(0);
    rebuilt.mark(this.state, this.events);
    const expected = new Map(rowsOf(rebuilt.rows(this.state, this.state.cursor)));
    assert.deepEqual(this.#rows, expected, "the projected rows differ from those rebuilt from the journal");
  }
}

function rowsOf({ conversation, cursor, sessions, messages, boards, tasks, spend }: Projection): [string, string][] {
  const keyed = <Row>(rows: Row[], keyOf: (row: Row) => string): [string, string][] =>
    rows.map((row) => [keyOf(row), JSON.stringify(row)]);
  return [
    ...keyed([{ ...conversation, cursor }], () => "conversation"),
    ...keyed(sessions, ({ id }) => `session ${id}`),
    ...keyed(messages, ({ id }) => `message ${id}`),
    ...keyed(boards, ({ id }) => `board ${id}`),
    ...keyed(tasks, ({ boardId, id }) => `task ${boardId} ${id}`),
    ...keyed(spend, ({ month }) => `spend ${month}`),
  ];
}
