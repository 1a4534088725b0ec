import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { listChoices, listSkills, listWorkforce } from "@/app/(app)/workforce/actions.ts";
import type { Choices, SkillCard, Workforce } from "@/lib/team/types.ts";
import { call } from "./call.ts";

// Every key starts with "workers", as the chat's roster does, so one invalidation refreshes all that a save affects.

export function useWorkforce(): UseQueryResult<Workforce> {
  return useQuery({ queryKey: ["workers", "cards"], queryFn: () => call(listWorkforce(null)) });
}

export function useSkills(): UseQueryResult<SkillCard[]> {
  return useQuery({ queryKey: ["workers", "skills"], queryFn: () => call(listSkills(null)) });
}

const NO_CHOICES: Choices = { tools: [], skills: [], models: [], flows: [], agents: [] };

export function useChoices(workerId = ""): Choices {
  const queryFn = (): Promise<Choices> => call(listChoices(workerId));
  return (
    useQuery({ queryKey: ["workers", "choices", workerId], queryFn, placeholderData: keepPreviousData }).data ??
    NO_CHOICES
  );
}
