import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { toastError } from "@/components/ui/toast.tsx";
import type { ActionInput, ActionName } from "@/lib/journal/action-schema.ts";
import { act } from "./api.ts";

/** An action for a button: call `mutate(input)`, show `isPending`. A failure or refusal becomes a toast. */
export function useAction<Name extends ActionName>(
  sessionId: string,
  name: Name,
): UseMutationResult<Record<string, unknown>, Error, ActionInput<Name>> {
  return useMutation<Record<string, unknown>, Error, ActionInput<Name>>({
    mutationFn: (input) => act(sessionId, name, input),
    onError: toastError,
  });
}
