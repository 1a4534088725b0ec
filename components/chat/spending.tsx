import type { ReactNode } from "react";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { formatCost, formatTokens, plural } from "@/components/ui/format.ts";
import { Popover } from "@/components/ui/popover.tsx";
import { chatOf } from "@/lib/journal/lookup.ts";
import { addUsage, noUsage, tokensOf, type Usage } from "@/lib/journal/usage.ts";

/** What the latest run has used, opening into the whole conversation by worker. */
export function Spending(): ReactNode {
  const tokens = useConversationValue((state) => tokensOf(chatOf(state).totalUsage));
  const run = useConversationValue((state) => state.runs.at(-1));
  if (!run || tokens === 0) return null;
  const trigger = (
    <Button variant="ghost" size="sm" className="gap-1! px-1.5! font-normal! tabular-nums">
      <span className="max-sm:sr-only">{formatTokens(run.usage)} tokens ·</span> {formatCost(run.usage)}
    </Button>
  );
  return (
    <Popover trigger={trigger} label="Spending" className="w-96 px-3.5 py-2.5">
      <Breakdown run={run.usage} />
    </Popover>
  );
}

function Breakdown({ run }: { run: Usage }): ReactNode {
  const { state } = useStore();
  const total = chatOf(state).totalUsage;
  const workers = new Map<string, Usage>();
  for (const { worker, usage } of state.sessions.values()) {
    const sum = workers.get(worker) ?? noUsage();
    addUsage(sum, usage);
    if (sum.calls > 0) workers.set(worker, sum);
  }
  return (
    <div className="text-xs">
      <table className="w-full text-right whitespace-nowrap tabular-nums [&_:is(td,th)]:py-1 [&_td]:pl-3">
        <thead className="text-faint *:*:font-normal">
          <tr>
            <td />
            <th>Calls</th>
            <th>Tokens</th>
            <th>Cost</th>
          </tr>
        </thead>
        <tbody className="font-medium">
          <Row label="Latest run" usage={run} />
          <Row label="Whole conversation" usage={total} />
        </tbody>
        <tbody className="border-t text-muted">
          {[...workers]
            .sort(([, a], [, b]) => tokensOf(b) - tokensOf(a))
            .map(([worker, usage]) => (
              <Row key={worker} label={worker} usage={usage} />
            ))}
        </tbody>
      </table>
      {total.unpricedCalls > 0 && (
        <p className="mt-1.5 text-faint">
          No price is known for {plural(total.unpricedCalls, "call")}. The token budget still holds.
        </p>
      )}
      {total.estimatedCalls > 0 && (
        <p className="mt-1.5 text-faint">~ marks an estimate: the model reported no token counts.</p>
      )}
    </div>
  );
}

function Row({ label, usage }: { label: string; usage: Usage }): ReactNode {
  return (
    <tr>
      <th scope="row" className="max-w-36 truncate text-left [font-weight:inherit]">
        {label}
      </th>
      <td>{usage.calls}</td>
      <td>{formatTokens(usage)}</td>
      <td>{formatCost(usage)}</td>
    </tr>
  );
}
