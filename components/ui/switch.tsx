"use client";

import { Switch as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { useFieldControl } from "./field.tsx";

/** Takes `checked` and `onCheckedChange`. Name it with a `Field`, a label or `aria-label`. */
export function Switch(props: Omit<ComponentProps<typeof Radix.Root>, "className">): ReactNode {
  return (
    <Radix.Root
      {...useFieldControl()}
      className="inline-flex h-4 w-7 shrink-0 cursor-pointer items-center rounded-full bg-faint/60 p-0.5 transition-colors disabled:opacity-50 aria-checked:bg-accent"
      {...props}
    >
      <Radix.Thumb className="size-3 rounded-full bg-raised shadow-card transition-transform data-[state=checked]:translate-x-3" />
    </Radix.Root>
  );
}
