"use client";

import { ChevronRight, Inbox } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { needLooks } from "@/components/chat/need-looks.ts";
import { titleOrDefault, useInbox } from "@/components/live/conversations.ts";
import { Callout } from "@/components/ui/callout.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { formatTime, withoutEmphasis } from "@/components/ui/format.ts";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import type { ConversationSummary } from "@/lib/store/types.ts";

export function InboxPage(): ReactNode {
  const { data, error } = useInbox();
  return (
    <>
      <PageHeader title="Inbox" />
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        {data?.length === 0 ? (
          <EmptyState icon={<Inbox />} title="Nothing waits for you">
            Questions, approvals, plans to review and paused runs from every conversation gather here.
          </EmptyState>
        ) : (
          <div className="mx-auto flex w-full max-w-3xl flex-col gap-6 p-4 md:py-8">
            {!data && (error ? <Callout tone="danger">{error.message}</Callout> : <Skeleton className="h-20" />)}
            {data?.map((conversation) => (
              <Waiting key={conversation.id} conversation={conversation} />
            ))}
          </div>
        )}
      </div>
    </>
  );
}

function Waiting({ conversation }: { conversation: ConversationSummary }): ReactNode {
  return (
    <section>
      <div className="mb-2 flex items-baseline gap-2 px-1">
        <h2 className="truncate font-medium">{titleOrDefault(conversation)}</h2>
        <span className="ml-auto shrink-0 text-xs text-faint">
          {conversation.worker} · {formatTime(conversation.updatedAt)}
        </span>
      </div>
      <ul className="divide-y overflow-hidden rounded-lg border bg-raised shadow-card">
        {conversation.inbox.map(({ kind, text }, index) => {
          const { Icon, word, verb } = needLooks[kind];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: the items have no ids and hold no state.
            <li key={index}>
              <Link
                href={`/c/${conversation.id}`}
                className="flex items-center gap-3 px-3.5 py-3 -outline-offset-2 hover:bg-sunken"
              >
                <span className="grid size-8 shrink-0 place-items-center rounded-lg bg-warning-soft text-warning">
                  <Icon />
                </span>
                <span className="min-w-0 flex-1">
                  <span className="block text-xs text-faint">{word}</span>
                  <span className="line-clamp-2 wrap-anywhere">{withoutEmphasis(text)}</span>
                </span>
                <span className="flex items-center gap-0.5 text-xs font-medium text-accent">
                  {verb}
                  <ChevronRight className="size-3.5" />
                </span>
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
