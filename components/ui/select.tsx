"use client";

import { clsx } from "clsx";
import { Check, ChevronDown, ChevronUp } from "lucide-react";
import { Select as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { useFieldControl } from "./field.tsx";

type SelectProps<Value extends string> = {
  value: Value | undefined;
  onChange: (value: Value) => void;
  /** A value may be the empty string. */
  options: readonly { value: Value; label: ReactNode; hint?: string }[];
  placeholder?: string;
  /** Needed outside a `Field`. */
  "aria-label"?: string;
  /** Without a box, for toolbars. */
  quiet?: boolean;
  disabled?: boolean;
  className?: string;
};

/** Radix keeps the empty string for "nothing chosen", so every value gets a prefix. */
const PREFIX = "=";
const SCROLL_BUTTON = "flex h-5 items-center justify-center text-faint";

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { value, onChange, options, placeholder, quiet, disabled, className } = props;
  return (
    <Radix.Root
      value={options.some((option) => option.value === value) ? PREFIX + value : ""}
      onValueChange={(chosen) => chosen && onChange(chosen.slice(PREFIX.length) as Value)}
      disabled={disabled}
    >
      <Radix.Trigger
        {...useFieldControl()}
        aria-label={props["aria-label"]}
        className={clsx(
          "flex cursor-pointer items-center justify-between gap-1.5 text-left data-placeholder:text-faint",
          quiet ? "h-7 min-w-0 rounded-md px-2 text-xs font-medium text-muted hover:bg-hover" : "control h-8",
          className,
        )}
      >
        <span className="truncate">
          <Radix.Value placeholder={placeholder} />
        </span>
        <ChevronDown className="size-3.5 text-faint" />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          position="popper"
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-[min(24rem,var(--radix-select-content-available-height))] max-w-[min(24rem,92vw)] min-w-(--radix-select-trigger-width)"
        >
          <Radix.ScrollUpButton className={SCROLL_BUTTON}>
            <ChevronUp className="size-3.5" />
          </Radix.ScrollUpButton>
          <Radix.Viewport className="p-1">
            {options.map((option) => (
              <Radix.Item key={option.value} value={PREFIX + option.value} className="option-row">
                <span className="min-w-0 flex-1">
                  <Radix.ItemText>{option.label}</Radix.ItemText>
                  {option.hint && <span className="line-clamp-2 text-xs text-faint">{option.hint}</span>}
                </span>
                <Check className={clsx("size-3.5 text-accent", option.value !== value && "invisible")} />
              </Radix.Item>
            ))}
          </Radix.Viewport>
          <Radix.ScrollDownButton className={SCROLL_BUTTON}>
            <ChevronDown className="size-3.5" />
          </Radix.ScrollDownButton>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
