import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { act } from "@/components/live/api.ts";
import { useStore } from "@/components/live/conversation.ts";
import { useRoster } from "@/components/live/workers.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { Field } from "@/components/ui/field.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Select } from "@/components/ui/select.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import type { ActionInput, delegateActionSchemas } from "@/lib/journal/action-schema.ts";
import { chatOf } from "@/lib/journal/lookup.ts";
import type { Session } from "@/lib/journal/state.ts";

type Delegation = NonNullable<Session["delegation"]>;
type Name = keyof typeof delegateActionSchemas;
type Edit = { [Action in Name]: [Action, ActionInput<Action>] }[Name];

export function DelegatesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, worker } = chatOf(useStore().state);
  const client = useQueryClient();
  const workers = useRoster().data?.workers ?? [];
  const queryKey = ["delegates", id];
  const send = ([name, input]: Edit): Promise<Delegation> => act<Name, Delegation>(id, name, input);
  const { data, error } = useQuery({ queryKey, queryFn: () => send(["listDelegates", {}]) });
  const edit = useMutation({ mutationFn: send, onSuccess: (changed) => client.setQueryData(queryKey, changed) });
  const [added, setAdded] = useState<{ worker?: string; note: string }>({ note: "" });
  const listed = data?.delegates.map((delegate) => delegate.worker) ?? [];
  const others = workers.filter((other) => other.id !== worker && !listed.includes(other.id));
  const failure = edit.error ?? error;

  function add(): void {
    if (!added.worker) return;
    const input = { worker: added.worker, note: added.note.trim() || undefined };
    edit.mutate(["addDelegate", input], { onSuccess: () => setAdded({ note: "" }) });
  }
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Delegates"
      description={`Who ${worker} can hand work to. Changes apply to this conversation only.`}
    >
      <div className="flex flex-col gap-4">
        {failure && <Callout tone="danger">{failure.message}</Callout>}
        {!data && !error && <Skeleton className="h-28" />}
        {data && (
          <>
            <ul aria-label="Delegates" className="divide-y rounded-lg border">
              {data.delegates.map(({ worker: name, note }) => (
                <li key={name} className="flex items-center gap-3 py-2 pr-2 pl-3">
                  <Avatar name={name} className="size-7" />
                  <div className="min-w-0 flex-1">
                    <p className="truncate font-medium">{name}</p>
                    <p className="line-clamp-2 text-xs text-faint wrap-anywhere">
                      {note ?? workers.find((other) => other.id === name)?.description}
                    </p>
                  </div>
                  <IconButton
                    label={`Remove ${name}`}
                    onClick={() => edit.mutate(["removeDelegate", { worker: name }])}
                  >
                    <X />
                  </IconButton>
                </li>
              ))}
              {listed.length === 0 && <li className="px-3 py-5 text-center text-faint">No delegates yet.</li>}
            </ul>
            <form
              className="grid items-end gap-2 sm:grid-cols-[12rem_1fr_auto]"
              onSubmit={(event) => {
                event.preventDefault();
                add();
              }}
            >
              <Field label="Add a worker">
                <Select
                  placeholder={others.length > 0 ? "Choose…" : "Nobody left to add"}
                  disabled={others.length === 0}
                  value={added.worker}
                  onChange={(chosen) => setAdded({ ...added, worker: chosen })}
                  options={others.map((other) => ({ value: other.id, label: other.id, hint: other.description }))}
                />
              </Field>
              <Field label="Note">
                <Input
                  placeholder="When to use them (optional)"
                  maxLength={2000}
                  value={added.note}
                  onChange={({ target }) => setAdded({ ...added, note: target.value })}
                />
              </Field>
              <Button type="submit" variant="primary" disabled={!added.worker || edit.isPending}>
                Add
              </Button>
            </form>
            {listed.length > 0 && (
              <Field label="Fallback" hint="With best-fit routing, takes a message that fits no delegate.">
                <Select
                  value={data.fallback ?? ""}
                  onChange={(chosen) => edit.mutate(["setFallback", { worker: chosen || null }])}
                  options={["", ...listed].map((name) => ({ value: name, label: name || "Nobody" }))}
                />
              </Field>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
