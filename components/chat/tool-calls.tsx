import { clsx } from "clsx";
import { ChevronRight, CircleAlert, LoaderCircle, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useConversationValue } from "@/components/live/conversation.ts";
import { stillWaits } from "@/lib/journal/activity.ts";
import { chatOf } from "@/lib/journal/lookup.ts";
import type { Call, StepEntry } from "@/lib/journal/state.ts";

/** A board's card or a routing record already shows these, unless they failed. */
const SHOWN_ELSEWHERE = new Set(["addTask", "runBoard", "handOff"]);
const SUMMARY =
  "group/line flex cursor-pointer list-none items-center gap-2 rounded text-xs/5 text-faint hover:text-ink";

function failed({ result }: Call): boolean {
  return result !== undefined && (result.isError || result.text.startsWith('{"ok":false'));
}

export function ToolCalls({ step }: { step: StepEntry }): ReactNode {
  const calls = step.calls.filter((call) => !SHOWN_ELSEWHERE.has(call.name) || failed(call));
  const lines = calls.map((call) => <CallLine key={call.key} call={call} />);
  if (calls.length <= 3) return lines;
  const failures = calls.filter(failed).length;
  return (
    <details>
      <summary className={SUMMARY}>
        <Wrench className="size-3.5" />
        <span className="truncate">
          {calls.length} tool calls: {[...new Set(calls.map(({ name }) => name))].join(", ")}
        </span>
        {failures > 0 && <span className="shrink-0 text-danger">{failures} failed</span>}
        <ChevronRight className="size-3" />
      </summary>
      <div className="mt-1 ml-1.5 flex flex-col gap-1 border-l pl-3.5">{lines}</div>
    </details>
  );
}

function CallLine({ call }: { call: Call }): ReactNode {
  const running = useConversationValue(
    (state) => chatOf(state).turn?.openCalls.has(call.key) && !stillWaits(state, state.waits.get(call.key)),
  );
  const Icon = running ? LoaderCircle : failed(call) ? CircleAlert : Wrench;
  // The input may be cut short and no longer JSON, so its first text value is found by pattern.
  const subject = /":\s*"((?:[^"\\]|\\.)*)/.exec(call.input)?.[1];
  return (
    <details>
      <summary className={SUMMARY}>
        <Icon className={clsx("size-3.5", running && "animate-spin", failed(call) && "text-danger")} />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{call.name}</span>
        <span className="truncate">{subject}</span>
        {failed(call) && <span className="text-danger">failed</span>}
        <ChevronRight className="size-3 opacity-0 group-hover/line:opacity-100" />
      </summary>
      <div className="mt-1 divide-y rounded-md border bg-sunken font-mono text-2xs text-muted *:px-2.5 *:py-1.5 *:whitespace-pre-wrap *:wrap-anywhere">
        <p>{call.input}</p>
        {call.result && <p>{call.result.text}</p>}
      </div>
    </details>
  );
}
