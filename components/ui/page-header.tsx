"use client";

import { createContext, type ReactNode, use } from "react";

/** What the shell puts at the start of every header: the button that opens the sidebar. */
export const PageHeaderLead = createContext<ReactNode>(null);

type PageHeaderProps = { title: ReactNode; actions?: ReactNode; children?: ReactNode };

/**
 * The bar at the top of a page, with its `h1`. The shell gives a page a flex column that does not scroll, so follow
 * this with an element that has `min-h-0 flex-1 overflow-y-auto`.
 */
export function PageHeader({ title, actions, children }: PageHeaderProps): ReactNode {
  return (
    <header className="flex h-12 shrink-0 items-center gap-2.5 border-b pr-2.5 pl-4">
      {use(PageHeaderLead)}
      <h1 className="min-w-0 truncate text-sm font-semibold">{title}</h1>
      {children}
      <div className="ml-auto flex shrink-0 items-center gap-1">{actions}</div>
    </header>
  );
}
