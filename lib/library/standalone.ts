import { jsonSchema, type Tool } from "ai";
import { resume } from "../flows/chat-actions.ts";
import { stopConversation } from "../flows/runs.ts";
import { stillWaits } from "../journal/activity.ts";
import { chatOf, openRun } from "../journal/lookup.ts";
import { needsOf } from "../journal/needs.ts";
import { replay } from "../journal/reduce.ts";
import type { Session } from "../journal/state.ts";
import { openingEvent } from "../runtime/create-session.ts";
import type { Environment } from "../runtime/environment.ts";
import { LiveConversation } from "../runtime/live-conversation.ts";
import { createServices } from "../runtime/services.ts";
import { createMemoryStore } from "../store/memory-store.ts";
import { offeredSchema } from "../turn/offered-schema.ts";
import type { ToolOutcome, TurnTool } from "../turn/turn-tool.ts";

/** One conversation in memory, whose turns the caller's own model loop takes. Its boards run as they do in the app. */
export class Standalone {
  readonly host: LiveConversation;
  readonly session: Session;
  readonly #waiting = new Set<() => void>();
  #calls = 0;

  constructor(environment: Environment) {
    const opened = openingEvent("library", "owner", "coordinator");
    const wake = (): void => {
      for (const resolve of this.#waiting) resolve();
      this.#waiting.clear();
    };
    // Nothing will read this journal back, so the state is all that is kept.
    const store = { ...createMemoryStore(), journal: { append: async () => {}, read: async () => [] } };
    this.host = new LiveConversation(replay("library", [opened]), createServices(environment, store), {
      committed: wake,
      failed: wake,
    });
    this.session = chatOf(this.host.state);
  }

  /** One of the engine's tools as an AI SDK tool. A refusal is its result, and any other error is thrown. */
  expose(tool: TurnTool): Tool {
    return {
      description: tool.description,
      inputSchema: jsonSchema(offeredSchema(tool.inputSchema)),
      execute: async (input: unknown, { abortSignal }): Promise<unknown> => {
        const outcome = await this.call(tool, input, abortSignal);
        if ("output" in outcome) return outcome.output;
        if (outcome.error.startsWith('{"ok":false')) return JSON.parse(outcome.error);
        throw new Error(outcome.error);
      },
    };
  }

  /** Runs a tool through all its waits. Aborting stops the boards too. */
  async call(
    tool: TurnTool,
    input: unknown,
    signal = new AbortController().signal,
  ): Promise<Exclude<ToolOutcome, { wait: unknown }>> {
    const { host, session } = this;
    const key = `call ${++this.#calls}`;
    const stop = (): void => stopConversation(host);
    signal.addEventListener("abort", stop);
    try {
      for (;;) {
        signal.throwIfAborted();
        const outcome = await tool.run(input, {
          key,
          session,
          signal,
          cutOff: false,
          waited: host.state.waits.get(key),
        });
        if (!("wait" in outcome)) return outcome;
        host.emit({ type: "call-waiting", sessionId: session.id, key, wait: outcome.wait });
        await this.#outwait(key);
      }
    } finally {
      signal.removeEventListener("abort", stop);
      if (host.state.waits.has(key))
        host.emit({ type: "call-finished", sessionId: session.id, key, text: "", isError: false });
    }
  }

  /**
   * There is no person here: a call that needs approval is declined, repeated work is left to the caps and the budget,
   * and any other pause ends the work with its cause.
   */
  async #outwait(key: string): Promise<void> {
    const { host } = this;
    while (stillWaits(host.state, host.state.waits.get(key))) {
      const pause = openRun(host.state)?.pause;
      if (pause?.cause === "repeat") resume(host);
      else if (pause) {
        stopConversation(host);
        throw new Error(pause.message);
      }
      for (const need of needsOf(host.state)) {
        if (need.kind === "approval")
          host.emit({ type: "approval-decided", sessionId: need.sessionId, key: need.wait.key, decision: "no" });
      }
      await new Promise<void>((resolve) => this.#waiting.add(resolve));
      await host.committed();
    }
  }
}
