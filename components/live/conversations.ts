import {
  type InfiniteData,
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import type { ConversationSummary } from "@/lib/store/types.ts";
import { getJson } from "./api.ts";
import { listen } from "./stream.ts";

export type ListedConversation = ConversationSummary & { match?: string };
type Page = { conversations: ListedConversation[] };

const PAGE_SIZE = 40;
const REST_MS = 300;
const LISTS = "conversations";

export function titleOrDefault({ title }: { title: string }): string {
  return title || "New chat";
}

export function useConversationList(search: string): UseInfiniteQueryResult<ListedConversation[]> {
  return useInfiniteQuery({
    queryKey: [LISTS, "list", search],
    queryFn: ({ pageParam, signal }) => {
      const query = new URLSearchParams({ search, limit: String(PAGE_SIZE), ...pageParam });
      return getJson<Page>(`/api/sessions?${query}`, signal);
    },
    initialPageParam: {},
    getNextPageParam: ({ conversations }) => {
      const last = conversations[PAGE_SIZE - 1];
      return last && { before: String(last.updatedAt), beforeId: last.id };
    },
    placeholderData: keepPreviousData,
    select: flatten,
  });
}

function flatten({ pages }: InfiniteData<Page>): ListedConversation[] {
  return pages.flatMap((page) => page.conversations);
}

export function useInbox(): UseQueryResult<ConversationSummary[]> {
  return useQuery({
    queryKey: [LISTS, "inbox"],
    queryFn: async ({ signal }) => (await getJson<Page>("/api/inbox", signal)).conversations,
  });
}

export function useInboxCount(): number {
  return useInbox().data?.reduce((count, { inbox }) => count + inbox.length, 0) ?? 0;
}

/** Fetches the lists again when the stream says they changed, one round at a time however busy the server is. */
export function useFreshLists(): void {
  const client = useQueryClient();
  useEffect(() => {
    let stale = false;
    let refreshing = false;
    let lost = false;
    async function refresh(): Promise<void> {
      stale = true;
      if (refreshing) return;
      refreshing = true;
      while (stale) {
        // A first fetch that is under way may predate the change, and invalidating would only join it.
        stale = client.isFetching({ queryKey: [LISTS] }) > 0;
        await client.invalidateQueries({ queryKey: [LISTS] }, { cancelRefetch: false });
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
      refreshing = false;
    }
    return listen(({ kind }) => {
      // A lost stream gives no reason. The lists' own error does, such as being signed out.
      if (kind === "list" || (kind === "lost" && !lost)) refresh();
      if (kind === "list" && lost) client.invalidateQueries({ predicate: ({ state }) => state.status === "error" });
      lost = kind === "lost";
    });
  }, [client]);
}
