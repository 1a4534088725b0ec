import { useQueries } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { listModels } from "@/app/(app)/settings/actions.ts";
import { useFieldControl } from "@/components/ui/field.tsx";
import { Popover } from "@/components/ui/popover.tsx";
import { call } from "@/components/workforce/call.ts";
import { ChoiceList } from "@/components/workforce/editor/choice-list.tsx";
import type { Choice } from "@/lib/team/types.ts";
import { useSettings } from "./use-settings.ts";

type ModelPickerProps = {
  value: string;
  onChange: (model: string) => void;
  /** What the empty value means. */
  unset: string;
  /** Aliases, offered before the providers' models. */
  names?: Choice[];
  /** Only the owner may ask providers for their models. */
  canList: boolean;
  /** Needed outside a `Field`. */
  label?: string;
  disabled?: boolean;
  className?: string;
};

export function ModelPicker({ label, disabled, className, ...list }: ModelPickerProps): ReactNode {
  const [open, setOpen] = useState(false);
  const { value, unset } = list;
  const trigger = (
    <button
      {...useFieldControl()}
      type="button"
      aria-label={label && `${label}: ${value || unset}`}
      disabled={disabled}
      className={clsx("control flex h-8 cursor-pointer items-center justify-between gap-1.5", className)}
    >
      <span className={clsx("truncate", !value && "text-muted")}>{value || unset}</span>
      <ChevronDown className="size-3.5 text-faint" />
    </button>
  );
  return (
    <Popover
      {...{ trigger, open }}
      onOpenChange={setOpen}
      label="Models"
      align="start"
      className="flex w-(--radix-popover-trigger-width) min-w-72 flex-col"
    >
      <Models
        {...list}
        onChange={(model) => {
          setOpen(false);
          list.onChange(model);
        }}
      />
    </Popover>
  );
}

/** Mounted only while the list is open, so that no provider is called unasked. */
function Models({ value, onChange, unset, names = [], canList }: ModelPickerProps): ReactNode {
  const providers = useSettings(canList).data?.settings.providers.filter(({ connected }) => connected) ?? [];
  const lists = useQueries({
    queries: providers.map(({ name }) => ({
      queryKey: ["models", name],
      staleTime: 60_000,
      async queryFn(): Promise<Choice[]> {
        const list = await call(listModels(name));
        if (!list.ok) throw new Error(list.message);
        return list.models.map((model) => ({ value: `${name}/${model}` }));
      },
    })),
  });
  const failures = lists.flatMap(({ error }) => error?.message ?? []).join(" ");
  const note = lists.some(({ isPending }) => isPending)
    ? "Asking for the list of models…"
    : failures || "Or type any provider/model.";
  return (
    <ChoiceList
      free
      label="Search models"
      choices={[{ value: "" }, ...names, ...lists.flatMap(({ data }) => data ?? [])]}
      chosen={[value]}
      onChoose={onChange}
      show={(model) => model || unset}
      footer={
        <p role="status" className="border-t px-3 py-1.5 text-xs text-faint wrap-anywhere">
          {note}
        </p>
      }
    />
  );
}
