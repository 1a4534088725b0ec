import { type ReactNode, useState } from "react";
import { useSession, useStore } from "@/components/live/conversation.ts";
import { Callout } from "@/components/ui/callout.tsx";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { formatCost, plural } from "@/components/ui/format.ts";
import { Select } from "@/components/ui/select.tsx";
import { isHidden } from "@/lib/journal/snapshot.ts";
import type { Session, StepEntry } from "@/lib/journal/state.ts";
import type { Usage } from "@/lib/journal/usage.ts";
import type { SentPrompt } from "@/lib/runtime/types.ts";
import { Fold, Loaded, Section, Verbatim } from "./parts.tsx";
import { readable } from "./readable.ts";
import { usePrompt } from "./reads.ts";
import { HIDDEN } from "./transcript.tsx";

const NO_STEP = "No model call has finished yet. Each appears here once it has.";

function stepsOf(session: Session | undefined): StepEntry[] {
  return session?.transcript.filter((entry) => entry.type === "step") ?? [];
}

/** Exactly what a step's model was sent. */
export function Prompt({ sessionId }: { sessionId: string }): ReactNode {
  const { state } = useStore();
  const { session } = useSession(sessionId);
  const steps = stepsOf(session);
  const [picked, setPicked] = useState<string>();
  const step = steps.find(({ id }) => id === picked) ?? steps[0];
  if (session && isHidden(state, session)) return <Callout>{HIDDEN}</Callout>;
  if (!step) return <Callout>{NO_STEP}</Callout>;
  const options = steps.map(({ id }, at) => ({ value: id, label: `Step ${at + 1} of ${steps.length}` }));
  return (
    <Sent sessionId={sessionId} stepId={step.id}>
      <Select aria-label="Step" className="h-7! w-32!" value={step.id} onChange={setPicked} options={options} />
    </Sent>
  );
}

function Sent({ sessionId, stepId, children }: { sessionId: string; stepId: string; children: ReactNode }): ReactNode {
  const read = usePrompt(sessionId, stepId);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center gap-2">
        {children}
        <span className="flex-1 truncate font-mono text-xs text-faint">{read.data?.model}</span>
        {read.data && <CopyButton label="Copy the prompt as JSON" text={() => readable(read.data)} />}
      </div>
      <Loaded read={read}>
        {({ system, messages, tools }) => (
          <>
            <Section title="System">
              <Verbatim text={system} />
            </Section>
            {messages.map((message, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a prompt that was sent does not change.
              <Section key={at} title={`${at + 1}. ${roles[message.role]}`}>
                <Verbatim text={messageText(message)} />
              </Section>
            ))}
            <Section title={plural(tools.length, "tool")}>
              {tools.map(({ name, description, inputSchema }) => (
                <Fold key={name} summary={<span className="font-mono">{name}</span>}>
                  <Verbatim text={`${description}\n\n${readable(inputSchema)}`} />
                </Fold>
              ))}
            </Section>
          </>
        )}
      </Loaded>
    </div>
  );
}

const roles = { user: "User", assistant: "Assistant", tool: "Tool results" };

function messageText(message: SentPrompt["messages"][number]): string {
  if (message.role === "user") return message.text;
  if (message.role === "tool") return message.answers.map(({ toolName, text }) => `${toolName}: ${text}`).join("\n\n");
  return message.parts
    .map((part) => (part.type === "tool-call" ? `${part.toolName}(${part.input})` : part.text))
    .join("\n\n");
}

/** Tokens and cost of each step. The total also has calls that left no step, such as failed ones. */
export function StepUsage({ sessionId }: { sessionId: string }): ReactNode {
  const { session } = useSession(sessionId);
  if (!session || session.usage.calls === 0) return <Callout>{NO_STEP}</Callout>;
  return (
    <table className="w-full text-right text-xs tabular-nums [&_tr]:h-8 [&_tr]:border-b [&_tr>*+*]:pl-3">
      <thead className="text-faint *:*:font-medium">
        <tr>
          <th className="text-left">Step</th>
          <th>In</th>
          <th>Cached</th>
          <th>Out</th>
          <th>Cost</th>
        </tr>
      </thead>
      <tbody>
        {stepsOf(session).map(({ id, model, usage }, at) => (
          <UsageRow key={id} name={`${at + 1}. ${model}`} usage={usage} />
        ))}
      </tbody>
      <tfoot className="font-medium">
        <UsageRow name="Total" usage={session.usage} />
        {session.totalUsage.calls > session.usage.calls && (
          <UsageRow name="With its pieces" usage={session.totalUsage} />
        )}
      </tfoot>
    </table>
  );
}

function UsageRow({ name, usage }: { name: string; usage: Usage }): ReactNode {
  const count = (tokens: number): string => `${usage.estimatedCalls > 0 ? "~" : ""}${tokens.toLocaleString("en")}`;
  return (
    <tr>
      <td className="text-left wrap-anywhere">{name}</td>
      <td>{count(usage.inputTokens)}</td>
      <td>{count(usage.cachedTokens)}</td>
      <td>{count(usage.outputTokens)}</td>
      <td className="whitespace-nowrap">{formatCost(usage)}</td>
    </tr>
  );
}
