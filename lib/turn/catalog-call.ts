import { redactValue } from "../tools/redact-value.ts";
import type { CatalogTool, ToolContext } from "../tools/types.ts";
import { conversationFiles } from "./files.ts";
import { wasSupplied } from "./supplied.ts";
import type { TurnHost } from "./turn-host.ts";
import { type CallContext, messageOfError, type ToolOutcome, type TurnTool } from "./turn-tool.ts";

export const OUTCOME_UNKNOWN =
  "outcome_unknown: the server restarted while this was running, so it may or may not have taken effect. " +
  "Check before doing it again.";

/** A catalog tool as a model calls it and as a task runs it: checked, approved, and never run twice unless harmless. */
export function catalogCall(host: TurnHost, name: string, tool: CatalogTool): TurnTool {
  const redact = (text: string): string => host.models.redact?.(text) ?? text;
  const run = async (input: unknown, call: CallContext): Promise<ToolOutcome> => {
    const { key, session, signal, waited } = call;
    if (call.cutOff && !tool.readOnly) return { error: OUTCOME_UNKNOWN };
    if (waited?.decision === "no") return { error: `declined: the user did not allow this call to ${name}.` };
    const parsed = await tool.parse(input);
    if (!parsed.ok) return { error: parsed.error };
    const context: ToolContext = {
      callId: key,
      signal,
      files: conversationFiles(host, call.task, signal),
      wasSupplied: (text) => wasSupplied(host, text, context),
    };
    if (!waited && !host.state.approvedTools.has(name)) {
      const reason = await tool.approval?.(parsed.value, context);
      if (reason) return { wait: { on: "approval", tool: name, input, reason } };
    }
    signal.throwIfAborted();
    // A tool task's own start is already on record, unless it then waited.
    if (waited || (!tool.readOnly && session.turn?.openCalls.has(key))) {
      host.emit({ type: "call-started", sessionId: session.id, key });
    }
    if (waited || session.turn?.openCalls.has(key)) await host.committed();
    signal.throwIfAborted();
    return { output: redactValue(await tool.execute(parsed.value, context), redact) };
  };
  return {
    description: tool.description,
    inputSchema: tool.inputSchema,
    run: (input, call) => run(input, call).catch((error: unknown) => ({ error: redact(messageOfError(error)) })),
  };
}
