"use client";

import { useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { postJson } from "@/components/live/api.ts";
import { conversationQuery } from "@/components/live/live-conversation.ts";
import { useRoster } from "@/components/live/workers.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Select } from "@/components/ui/select.tsx";
import type { WorkerSummary } from "@/lib/server/types.ts";
import { Composer } from "./composer.tsx";
import { Examples } from "./examples.tsx";
import { type Outgoing, sendMessage } from "./send-message.ts";
import { useDraft, useSavedText } from "./use-draft.ts";
import { UserMessage } from "./user-message.tsx";

export function HomePage(): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const { data: roster, error } = useRoster();
  const draft = useDraft("new");
  const composer = useRef<HTMLDivElement>(null);
  const [picked, pick] = useSavedText("worker");
  const [sent, setSent] = useState<Outgoing>();
  // Those who lead others come first, after the default.
  const rank = ({ id, delegates }: WorkerSummary): number =>
    id === roster?.defaultWorker ? 0 : delegates.length > 0 ? 1 : 2;
  const workers = roster?.workers.toSorted((a, b) => rank(a) - rank(b)) ?? [];
  const worker = workers.some(({ id }) => id === picked) ? picked : roster?.defaultWorker;

  async function start(message: Outgoing, onUpload: (done: number) => void): Promise<void> {
    setSent(message);
    try {
      // Trying the same message again finds the conversation that the first try opened.
      const key = `${message.key}-${workers.findIndex(({ id }) => id === worker)}`;
      const { id } = await postJson<{ id: string }>("/api/sessions", { worker: worker ?? (picked || undefined) }, key);
      router.prefetch(`/c/${id}`);
      await sendMessage(id, message, onUpload);
      client.prefetchQuery(conversationQuery(id));
      pick("");
      if (composer.current) router.push(`/c/${id}`);
    } catch (failure) {
      setSent(undefined);
      throw failure;
    }
  }
  const picker = (
    <Select
      quiet
      aria-label="Worker"
      placeholder="Worker"
      className="max-w-52"
      value={worker}
      onChange={pick}
      options={workers.map(({ id, description }) => ({
        value: id,
        hint: description,
        label: (
          <span className="flex items-center gap-1.5">
            <Avatar name={id} className="size-4" />
            {id}
          </span>
        ),
      }))}
    />
  );
  return (
    <>
      <PageHeader title="New chat" />
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-2xl flex-col gap-5 px-4 pt-[min(16dvh,12vw)] pb-8">
          <div className="flex min-h-18 flex-col justify-end px-1">
            {sent ? (
              <UserMessage text={sent.text} files={sent.files.map(({ name }) => name)} />
            ) : (
              <>
                <h2 className="text-2xl font-semibold tracking-tight">What should the team take on?</h2>
                <p className="mt-1.5 text-base text-muted">
                  Describe the job. Watch it become a plan, and steer it as it runs.
                </p>
              </>
            )}
          </div>
          <div ref={composer}>
            <Composer
              draft={draft}
              worker={worker}
              picker={picker}
              placeholder="Ask for anything, drop in files, or type / for a skill"
              onSend={start}
            />
          </div>
          {error && <Callout tone="danger">{error.message}</Callout>}
          {roster?.workers.length === 0 && (
            <Callout tone="warning">
              This workspace has no workers yet.{" "}
              <Link href="/workforce" className="link">
                Add one
              </Link>{" "}
              to start a chat.
            </Callout>
          )}
          {roster?.demo && (
            <p className="-mt-2 px-1 text-xs text-faint">
              No model is connected, so a rule-based demo will answer.{" "}
              <Link href="/settings" className="link">
                Connect a real model
              </Link>
            </p>
          )}
          <Examples
            workers={workers}
            onChoose={(example) => {
              pick(example.worker);
              draft.setText(example.message);
              composer.current?.querySelector("textarea")?.focus();
            }}
          />
        </div>
      </div>
    </>
  );
}
