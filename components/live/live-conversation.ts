import { queryOptions, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { JournalEvent } from "@/lib/journal/events.ts";
import type { Update } from "@/lib/runtime/types.ts";
import { codeOf, getJson, sessionUrl } from "./api.ts";
import { ConversationStore } from "./conversation-store.ts";
import { announce, follow, listen } from "./stream.ts";

/** A store stays cached for a while after its page closes, and catches up from its cursor when it opens again. */
export function conversationQuery(id: string): UseQueryOptions<ConversationStore, Error, ConversationStore, string[]> {
  return queryOptions({
    queryKey: ["conversation", id],
    queryFn: async () => {
      const { events } = await getJson<{ events: JournalEvent[] }>(sessionUrl(id, "journal"));
      return new ConversationStore(id, events);
    },
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });
}

type LiveConversation = { store?: ConversationStore; gone: boolean; error: Error | null; reload: () => void };

/** Loads a conversation and keeps it current for as long as the caller is mounted. */
export function useLiveConversation(id: string): LiveConversation {
  const { data: store, error, refetch } = useQuery(conversationQuery(id));
  const [deleted, setDeleted] = useState(false);
  useEffect(() => store && feed(store, () => setDeleted(true)), [store]);
  return { store, gone: deleted || codeOf(error) === "http_404", error, reload: refetch };
}

function feed(store: ConversationStore, onGone: () => void): () => void {
  const { state } = store;
  let queue: Update[] = [];
  let frame = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    const updates = queue;
    queue = [];
    if (!store.apply(updates)) announce();
  }
  /** What streams while nobody listens is missed, so the start of a step is dropped rather than left with a hole. */
  function dropStreamed(): void {
    flush();
    store.apply(
      [...state.turning].map(({ id }) => ({ progress: { sessionId: id, reset: true, text: "", reasoning: "" } })),
    );
  }

  const stopListening = listen((news) => {
    if (news.kind === "lost") dropStreamed();
    if (news.kind === "gone" && news.id === state.id) onGone();
    if (news.kind !== "update" || news.id !== state.id || queue.push(news.update) > 1) return;
    frame = requestAnimationFrame(flush);
    // A hidden tab gets no frames.
    timer = setTimeout(flush, 500);
  });
  const stopFollowing = follow(state.id, () => state.cursor);
  return () => {
    stopListening();
    dropStreamed();
    stopFollowing();
  };
}
