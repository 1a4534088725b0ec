import { clsx } from "clsx";
import { Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useFieldControl } from "@/components/ui/field.tsx";
import { Popover } from "@/components/ui/popover.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { ChoiceList, type ChoiceListProps } from "./choice-list.tsx";

type PickerProps = Pick<ChoiceListProps, "label" | "choices" | "free" | "show"> & {
  values: string[];
  onChange: (values: string[]) => void;
};

/** Several choices as chips, inside a `Field`. `label` names the button that adds one. */
export function Picker({ values, onChange, ...list }: PickerProps): ReactNode {
  const { "aria-invalid": invalid, ...control } = useFieldControl();
  const adder = useRef<HTMLButtonElement>(null);
  const toggle = (value: string): void =>
    onChange(values.includes(value) ? values.filter((each) => each !== value) : [...values, value]);
  const trigger = (
    <button
      {...control}
      ref={adder}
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
        "flex min-h-8 flex-wrap items-center gap-1 rounded-md border bg-raised p-0.75 has-disabled:bg-sunken",
        invalid ? "border-danger" : "border-line-strong",
      )}
    >
      {values.map((value) => (
        <span
          key={value}
          className="flex min-h-6 max-w-full items-center gap-1.5 rounded bg-active pl-1.5 text-xs font-medium wrap-anywhere has-disabled:pr-1.5"
        >
          {list.show?.(value) ?? value}
          <button
            type="button"
            aria-label={`Remove ${value}`}
            onClick={() => {
              toggle(value);
              adder.current?.focus();
            }}
            className="-ml-1 grid size-6 shrink-0 cursor-pointer place-items-center rounded text-faint hover:text-ink disabled:hidden"
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
      <Popover trigger={trigger} label={list.label} align="start" className="flex w-88 flex-col">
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
  /** A look at the other option must not cost the list. */
  const setAside = useRef<string[]>([]);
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
        onChange={(choice) => {
          setAside.current = values ?? setAside.current;
          onChange(choice === "set" ? setAside.current : null);
        }}
      />
      {values && <Picker {...picker} values={values} onChange={onChange} />}
    </>
  );
}
