import { clsx } from "clsx";
import type { ReactNode } from "react";

/** Holds the place of something that is loading. Give it a height and a width. */
export function Skeleton({ className }: { className: string }): ReactNode {
  return <div aria-hidden className={clsx("animate-pulse rounded-md bg-hover", className)} />;
}
