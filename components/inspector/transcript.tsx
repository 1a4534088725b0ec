import { clsx } from "clsx";
import { CircleAlert, Hourglass, LoaderCircle, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProgress, useSession, useStore } from "@/components/live/conversation.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Markdown } from "@/components/ui/markdown.tsx";
import { turnCanGoOn } from "@/lib/journal/activity.ts";
import { textOf } from "@/lib/journal/reply.ts";
import { isHidden } from "@/lib/journal/snapshot.ts";
import type { Call, Entry, Session } from "@/lib/journal/state.ts";
import { Fold, Loaded, Verbatim } from "./parts.tsx";
import { indented } from "./readable.ts";
import { useTranscript } from "./reads.ts";
import { Value } from "./value.tsx";

export const HIDDEN = "This agent’s visibility setting keeps its words out of the browser.";

/** What a task's session said and did, with the step in flight at its end. Key it by session. */
export function Transcript({ sessionId, withoutGoal }: { sessionId: string; withoutGoal?: boolean }): ReactNode {
  const { state } = useStore();
  const { session } = useSession(sessionId);
  const read = useTranscript(sessionId);
  if (!session) return null;
  if (isHidden(state, session)) return <Callout>{HIDDEN}</Callout>;
  const thinking = turnCanGoOn(state, session) && session.turn?.openCalls.size === 0;
  return (
    <div className="flex flex-col gap-2">
      <Loaded read={read}>
        {(entries) =>
          entries.slice(withoutGoal ? 1 : 0).map((entry) => <Line key={entry.id} entry={entry} session={session} />)
        }
      </Loaded>
      <InFlight sessionId={sessionId} thinking={thinking} behind={read.behind} />
    </div>
  );
}

function Line({ entry, session }: { entry: Entry; session: Session }): ReactNode {
  if (entry.type === "note") return <Callout tone={entry.tone === "error" ? "warning" : "info"}>{entry.text}</Callout>;
  if (entry.type === "input") {
    return (
      <div className="flex flex-col gap-1 rounded-lg bg-sunken px-3 py-2">
        <p className="flex items-center gap-1.5 text-xs text-faint">
          <Avatar name={entry.author} className="size-4" /> {entry.author} · {entry.kind}
        </p>
        <Value value={entry.text || entry.prompt} />
      </div>
    );
  }
  const reasoning = entry.parts.map((part) => (part.type === "reasoning" ? part.text : "")).join("");
  const text = textOf(entry.parts);
  return (
    <div className="flex flex-col">
      {reasoning && (
        <Fold summary="Reasoning">
          <p className="text-xs whitespace-pre-wrap text-muted wrap-anywhere">{reasoning}</p>
        </Fold>
      )}
      {text.trim() && <Value value={text} />}
      {entry.calls.map((call) => (
        <ToolCall key={call.key} call={call} open={session.turn?.openCalls.has(call.key) ?? false} />
      ))}
    </div>
  );
}

function ToolCall({ call: { name, input, result }, open }: { call: Call; open: boolean }): ReactNode {
  const failed = !open && result?.isError;
  const Icon = open ? LoaderCircle : failed ? CircleAlert : Wrench;
  const summary = (
    <>
      <Icon className={clsx("size-3.5", open && "animate-spin", failed && "text-danger")} />
      <span className="shrink-0 font-medium text-ink">{name}</span>
      <span className="truncate font-mono text-2xs text-faint">{input.slice(0, 160)}</span>
      {failed && <span className="text-danger">failed</span>}
    </>
  );
  return (
    <Fold summary={summary}>
      <Verbatim text={indented(input)} />
      {result && !open && <Verbatim text={indented(result.text)} />}
    </Fold>
  );
}

/** A finished step's streamed text stays until its stored copy has been fetched, so that it does not blink. */
function InFlight(props: { sessionId: string; thinking: boolean; behind: boolean }): ReactNode {
  const { text = "", reasoning = "", waiting } = useProgress(props.sessionId) ?? {};
  const [shown, setShown] = useState(text);
  if (shown !== text && (text || !props.behind)) setShown(text);
  if (shown) return <Markdown text={shown} streaming />;
  if (!props.thinking) return null;
  const Icon = waiting ? Hourglass : LoaderCircle;
  return (
    <div className="text-faint">
      <p className="flex items-center gap-2">
        <Icon className={clsx("size-3.5", !waiting && "animate-spin")} /> {waiting ?? "Thinking…"}
      </p>
      {reasoning && <p className="mt-1 text-xs whitespace-pre-wrap wrap-anywhere">{reasoning.slice(-600)}</p>}
    </div>
  );
}
