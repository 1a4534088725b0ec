import type { ReactNode } from "react";

type EmptyStateProps = { icon: ReactNode; title: string; action?: ReactNode; children?: ReactNode };

export function EmptyState({ icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center px-6 py-12 text-center">
      <div className="mb-3 grid size-10 place-items-center rounded-xl border bg-raised text-faint shadow-card [&_svg]:size-5">
        {icon}
      </div>
      <h2 className="text-base font-medium">{title}</h2>
      {children && <p className="mt-1 text-pretty text-muted wrap-anywhere">{children}</p>}
      {action && <div className="mt-4 flex gap-2">{action}</div>}
    </div>
  );
}
