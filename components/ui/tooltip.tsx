"use client";

import { Tooltip as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Kbd } from "./kbd.tsx";

type TooltipProps = { label: ReactNode; shortcut?: string; children: ReactNode };

export function Tooltip({ label, shortcut, children }: TooltipProps): ReactNode {
  return (
    <Radix.Root disableHoverableContent>
      {/* Focus handed back by a closing menu or dialog after a click is no request for a tooltip. */}
      <Radix.Trigger asChild onFocus={(event) => event.target.matches(":focus-visible") || event.preventDefault()}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          sideOffset={6}
          collisionPadding={8}
          className="floating flex max-w-xs items-center gap-2 px-2 py-1 text-xs"
        >
          {label}
          {shortcut && <Kbd>{shortcut}</Kbd>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
