"use client";

import { MessageSquareOff, Unplug } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ConversationContext } from "@/components/live/conversation.ts";
import { useLiveConversation } from "@/components/live/live-conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import { ConversationPanes } from "./conversation-panes.tsx";

export function ConversationPage({ id }: { id: string }): ReactNode {
  const { store, gone, error, reload } = useLiveConversation(id);
  if (store && !gone) {
    return (
      <ConversationContext value={store}>
        <ConversationPanes />
      </ConversationContext>
    );
  }
  if (!gone && !error) return <LoadingConversation />;
  const newChat = (
    <Button asChild>
      <Link href="/">Start a new chat</Link>
    </Button>
  );
  return (
    <>
      <PageHeader title="Conversation" />
      {gone ? (
        <EmptyState icon={<MessageSquareOff />} title="This conversation is not here" action={newChat}>
          It was deleted, or it belongs to someone else.
        </EmptyState>
      ) : (
        <EmptyState
          icon={<Unplug />}
          title="This conversation did not load"
          action={<Button onClick={() => reload()}>Try again</Button>}
        >
          {error?.message}
        </EmptyState>
      )}
    </>
  );
}

function LoadingConversation(): ReactNode {
  return (
    <>
      <PageHeader title={<span className="text-faint">Loading…</span>} />
      <div className="mx-auto flex w-full max-w-3xl flex-col gap-3 p-5">
        <Skeleton className="mb-4 ml-auto h-10 w-1/2" />
        <Skeleton className="h-4 w-24" />
        <Skeleton className="h-4 w-11/12" />
        <Skeleton className="h-4 w-2/3" />
      </div>
    </>
  );
}
