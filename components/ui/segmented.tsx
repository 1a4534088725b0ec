"use client";

import { clsx } from "clsx";
import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

type SegmentedProps<Value extends string> = {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: ReactNode; icon?: ReactNode }[];
  className?: string;
};

/** A few tabs in one track. To assistive technology, and so to tests, they are radio buttons. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
      className={clsx("inline-flex h-7 shrink-0 rounded-md bg-hover p-0.5", props.className)}
    >
      {props.options.map(({ value, label, icon }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          className="inline-flex flex-auto cursor-pointer items-center justify-center gap-1.5 rounded-[5px] px-2.5 text-xs font-medium whitespace-nowrap text-muted hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-card [&_svg]:size-3.5"
        >
          {icon}
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
