import type { ReactNode } from "react";

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded border bg-surface px-1 font-sans text-2xs font-normal text-faint">
      {children}
    </kbd>
  );
}
