import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { changeSettings, readSettings } from "@/app/(app)/settings/actions.ts";
import { toast } from "@/components/ui/toast.tsx";
import { call } from "@/components/workforce/call.ts";
import type { SettingsPatch } from "@/lib/models/settings-schema.ts";
import type { SettingsState } from "@/lib/team/types.ts";

export const SETTINGS = ["settings"];
const CONNECTING_POLL_MS = 1000;

export function useSettings(enabled = true): UseQueryResult<SettingsState> {
  return useQuery({
    queryKey: SETTINGS,
    queryFn: () => call(readSettings(null)),
    refetchInterval: ({ state }) =>
      state.data?.tools.mcp.some((server) => server.state === "connecting") ? CONNECTING_POLL_MS : false,
    enabled,
  });
}

/** `done` is announced after each change. */
export function useChangeSettings(done?: string): UseMutationResult<SettingsState, Error, SettingsPatch> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (patch) =>
      call(changeSettings(patch)).catch((error: Error) => {
        // The message starts with the setting's path, which the form in front of the user makes plain.
        throw new Error(error.message.replace(/(^|; )[\w.-]+: /g, " ").trim());
      }),
    // A patch can hold a key, which should not linger.
    gcTime: 0,
    onSuccess(state) {
      client.setQueryData(SETTINGS, state);
      for (const key of ["workers", "models"]) client.invalidateQueries({ queryKey: [key] });
      if (done) toast(done);
    },
  });
}
