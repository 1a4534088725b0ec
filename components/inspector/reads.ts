import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { getJson, sessionUrl } from "@/components/live/api.ts";
import { useSession } from "@/components/live/conversation.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import type { TaskView } from "@/lib/journal/snapshot.ts";
import type { Entry } from "@/lib/journal/state.ts";
import type { SentPrompt } from "@/lib/runtime/types.ts";

/** Each key names something that no longer changes, and the values can be large. */
const SETTLED = { staleTime: Number.POSITIVE_INFINITY, gcTime: 30_000 };

export type Read<Data> = { data: Data | undefined; error: Error | null; refetch: () => void };

/** A task's input or output. Events carry a long one cut short, and only then is the server asked. */
export function useWhole({ board, task }: PlacedTask, field: "input" | "output"): Read<{ value: unknown }> {
  const value = task[field];
  const cut = typeof value === "string" && value.endsWith("…");
  const { data, error, refetch } = useQuery({
    queryKey: ["task", board.sessionId, task.id, field],
    queryFn: async ({ signal }) => ({
      value: (await getJson<TaskView>(sessionUrl(board.sessionId, "tasks", task.id), signal))[field],
    }),
    enabled: cut,
    ...SETTLED,
  });
  return { data: cut ? data : { value }, error, refetch };
}

/** A session's words, up to the moment on show. `behind` while an entry is on its way. Key the caller by session. */
export function useTranscript(sessionId: string): Read<Entry[]> & { behind: boolean } {
  const { session } = useSession(sessionId);
  const length = session?.transcript.length ?? 0;
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["transcript", sessionId, length, session?.turn?.openCalls.size],
    queryFn: async () => (await getJson<{ entries: Entry[] }>(sessionUrl(sessionId, "transcript"))).entries,
    placeholderData: keepPreviousData,
    ...SETTLED,
    gcTime: 0,
  });
  return { data: data?.slice(0, length), error, refetch, behind: isPlaceholderData && (data?.length ?? 0) < length };
}

export function usePrompt(sessionId: string, stepId: string): Read<SentPrompt> {
  return useQuery({
    queryKey: ["prompt", sessionId, stepId],
    queryFn: ({ signal }) => getJson<SentPrompt>(sessionUrl(sessionId, "prompts", stepId), signal),
    ...SETTLED,
  });
}
