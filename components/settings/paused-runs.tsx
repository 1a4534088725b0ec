import Link from "next/link";
import type { ReactNode } from "react";
import { titleOrDefault, useInbox } from "@/components/live/conversations.ts";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";

export type PausedRun = { id: string; title: string; cause: string };

/** Whoever comes here from a paused run needs its reason in sight, and the way back. */
export function usePausedRuns(): PausedRun[] {
  return (useInbox().data ?? []).flatMap((conversation) => {
    const pause = conversation.inbox.find(({ kind }) => kind === "pause");
    return pause ? { id: conversation.id, title: titleOrDefault(conversation), cause: pause.text } : [];
  });
}

export function PausedRuns(): ReactNode {
  const [run, ...others] = usePausedRuns();
  if (!run) return null;
  const back = (
    <Button size="sm" asChild>
      <Link href={others.length > 0 ? "/inbox" : `/c/${run.id}`}>{others.length > 0 ? "See all" : "Back to it"}</Link>
    </Button>
  );
  return (
    <Callout tone="warning" action={back}>
      <p className="font-medium">
        “{run.title}” {others.length > 0 ? `and ${others.length} more are` : "is"} paused
      </p>
      <p className="text-muted">{run.cause}</p>
    </Callout>
  );
}
