import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Roster } from "@/lib/server/types.ts";
import { getJson } from "./api.ts";

/** Fetched again when a component that uses it appears or the window regains focus. Invalidate `["workers"]` after an edit. */
export function useRoster(): UseQueryResult<Roster> {
  return useQuery({ queryKey: ["workers"], queryFn: () => getJson<Roster>("/api/workers") });
}
