import { clsx } from "clsx";
import { Command } from "cmdk";
import { Check, Plus, Search, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useFieldControl } from "@/components/ui/field.tsx";
import { Popover } from "@/components/ui/popover.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import type { Choice } from "@/lib/team/types.ts";
import { matches } from "../search-field.tsx";

const MAX_SHOWN = 60;

type ChoiceListProps = {
  label: string;
  choices: Choice[];
  chosen: string[];
  onChoose: (value: string) => void;
  /** Offers what was typed as a choice of its own. */
  free?: boolean;
  /** How a value reads, if not as itself. */
  show?: (value: string) => ReactNode;
  footer?: ReactNode;
};

/** A searchable list for a popover. */
export function ChoiceList({ label, choices, chosen, onChoose, free, show, footer }: ChoiceListProps): ReactNode {
  const [typed, setTyped] = useState("");
  const search = typed.trim();
  const byName = choices.filter(({ value }) => matches(search, value));
  const found = [...new Set([...byName, ...choices.filter(({ value, hint }) => matches(search, value, hint))])];
  const own =
    free && search && !choices.some(({ value }) => value === search) ? [{ value: search, hint: "As typed" }] : [];
  return (
    <Command label={label} shouldFilter={false} loop vimBindings={false}>
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="size-3.5 text-faint" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          placeholder={free ? "Search or type…" : "Search…"}
          className="h-9 min-w-0 flex-1 outline-none"
        />
      </div>
      <Command.List className="max-h-64 scroll-py-1 overflow-y-auto p-1 empty:hidden">
        {[...found.slice(0, MAX_SHOWN), ...own].map(({ value, hint }) => (
          <Command.Item
            key={value}
            value={`=${value}`}
            className="option-row"
            onSelect={() => {
              onChoose(value);
              setTyped("");
            }}
          >
            <span className="min-w-0 flex-1">
              <span className="flex items-center gap-1.5 wrap-anywhere">{show?.(value) ?? value}</span>
              {hint && <span className="block truncate text-xs text-faint">{hint}</span>}
            </span>
            {chosen.includes(value) && <Check aria-label="Chosen" className="size-3.5 text-accent" />}
          </Command.Item>
        ))}
      </Command.List>
      {found.length + own.length === 0 && (
        <p className="px-3 pt-2 pb-4 text-center text-faint">
          {search ? "Nothing matches." : free ? "Type one, then press Enter." : "There is nothing to choose yet."}
        </p>
      )}
      {found.length > MAX_SHOWN && (
        <p className="border-t px-3 py-1.5 text-xs text-faint">{found.length - MAX_SHOWN} more. Type to narrow.</p>
      )}
      {footer}
    </Command>
  );
}

type PickerProps = Pick<ChoiceListProps, "label" | "choices" | "free" | "show"> & {
  values: string[];
  onChange: (values: string[]) => void;
};

/** Several choices as chips, inside a `Field`. `label` names the button that adds one. */
export function Picker({ values, onChange, ...list }: PickerProps): ReactNode {
  const { "aria-invalid": invalid, ...control } = useFieldControl();
  const toggle = (value: string): void =>
    onChange(values.includes(value) ? values.filter((each) => each !== value) : [...values, value]);
  const trigger = (
    <button
      {...control}
      type="button"
      aria-label={list.label}
      className="flex h-6 grow cursor-pointer items-center gap-1 rounded px-1.5 text-faint hover:text-ink disabled:hidden"
    >
      <Plus className="size-3.5" />
      {values.length > 0 ? "Add" : list.label}
    </button>
  );
  return (
    <div
      className={clsx(
        "flex min-h-8 flex-wrap items-center gap-1 rounded-md border bg-raised p-0.75",
        invalid ? "border-danger" : "border-line-strong",
      )}
    >
      {values.map((value) => (
        <span
          key={value}
          className="flex min-h-6 max-w-full items-center gap-1.5 rounded bg-hover pl-1.5 text-xs font-medium wrap-anywhere has-disabled:pr-1.5"
        >
          {list.show?.(value) ?? value}
          <button
            type="button"
            aria-label={`Remove ${value}`}
            onClick={() => toggle(value)}
            className="-ml-1 grid size-6 shrink-0 cursor-pointer place-items-center rounded text-faint hover:text-ink disabled:hidden"
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
      <Popover trigger={trigger} label={list.label} align="start" className="w-88">
        <ChoiceList {...list} chosen={values} onChoose={toggle} />
      </Popover>
    </div>
  );
}

type LimitPickerProps = Omit<PickerProps, "values" | "onChange"> & {
  values: string[] | null;
  onChange: (values: string[] | null) => void;
  /** What it means to set no list, which is not the same as an empty one. */
  unset: string;
  set: string;
};

export function LimitPicker({ values, onChange, unset, set, ...picker }: LimitPickerProps): ReactNode {
  const options = [
    { value: "unset", label: unset },
    { value: "set", label: set },
  ];
  return (
    <>
      <Segmented
        label={`${unset} or ${set.toLowerCase()}`}
        className="self-start"
        options={options}
        value={values ? "set" : "unset"}
        onChange={(choice) => onChange(choice === "set" ? [] : null)}
      />
      {values && <Picker {...picker} values={values} onChange={onChange} />}
    </>
  );
}
