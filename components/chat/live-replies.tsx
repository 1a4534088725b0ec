import { Hourglass, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useConversationValue, useProgress, useStore } from "@/components/live/conversation.ts";
import { useRoster } from "@/components/live/workers.ts";
import { turnCanGoOn } from "@/lib/journal/activity.ts";
import { chatOf, sessionAt } from "@/lib/journal/lookup.ts";
import type { ConversationState } from "@/lib/journal/state.ts";
import { withoutDemoFooter } from "./chat-items.ts";
import { Reply, Speaker } from "./reply.tsx";

/** The sessions whose next words land in the chat: its own, and those of the delegates it has posted to. */
function speaking(state: ConversationState): string {
  const chat = chatOf(state);
  const sessions = [chat, ...[...chat.postSessions.values()].map((id) => sessionAt(state, id))];
  return sessions
    .filter((session) => session.turn && turnCanGoOn(state, session))
    .filter(({ turn, kind }) => kind === "post" || turn?.openCalls.size === 0)
    .map(({ id }) => id)
    .join(" ");
}

export function LiveReplies(): ReactNode {
  const ids = useConversationValue(speaking);
  const demo = useRoster().data?.demo ?? false;
  return ids.match(/\S+/g)?.map((id) => <LiveReply key={id} sessionId={id} demo={demo} />);
}

function LiveReply({ sessionId, demo }: { sessionId: string; demo: boolean }): ReactNode {
  const { worker } = sessionAt(useStore().state, sessionId);
  const { text = "", reasoning = "", waiting } = useProgress(sessionId) ?? {};
  return (
    <Reply text={demo ? withoutDemoFooter(text) : text} streaming>
      <Speaker name={worker} demo={demo} />
      {(waiting || !text) && (
        <p className="flex items-center gap-2 text-faint">
          {waiting ? (
            <Hourglass className="size-3.5 text-warning" />
          ) : (
            <LoaderCircle className="size-3.5 animate-spin" />
          )}
          {waiting ?? "Thinking…"}
        </p>
      )}
      {reasoning && !text && (
        <div className="ml-1.5 flex max-h-25 flex-col justify-end overflow-hidden border-l pl-3.5 text-xs/5 whitespace-pre-wrap text-faint wrap-anywhere">
          {reasoning.slice(-2000)}
        </div>
      )}
    </Reply>
  );
}
