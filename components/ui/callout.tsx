import { clsx } from "clsx";
import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const tones = {
  info: { Icon: Info, box: "bg-sunken", icon: "text-faint" },
  warning: { Icon: TriangleAlert, box: "border-warning/25 bg-warning-soft", icon: "text-warning" },
  danger: { Icon: CircleAlert, box: "border-danger/25 bg-danger-soft", icon: "text-danger" },
};

type CalloutProps = { tone?: keyof typeof tones; action?: ReactNode; className?: string; children: ReactNode };

/** A message that stays in the page. One of danger is announced. */
export function Callout({ tone = "info", action, className, children }: CalloutProps): ReactNode {
  const { Icon, box, icon } = tones[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex items-start gap-2.5 rounded-lg border px-3 py-2.5 text-sm", box, className)}
    >
      <Icon className={clsx("mt-0.5", icon)} />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
      {action && <div className="-my-1 flex shrink-0 gap-2">{action}</div>}
    </div>
  );
}
