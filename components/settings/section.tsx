import { clsx } from "clsx";
import { Lock } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { Callout } from "@/components/ui/callout.tsx";

type SectionProps = { title: string; note?: ReactNode; badge?: ReactNode; children: ReactNode };

/** A heading, and a card whose children are its rows. */
export function Section({ title, note, badge, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div className="flex items-center gap-2">
        <h2 id={id} className="text-base font-semibold">
          {title}
        </h2>
        {badge}
      </div>
      {note && <p className="text-pretty text-muted">{note}</p>}
      <div className="mt-3 divide-y rounded-lg border bg-raised shadow-card">{children}</div>
    </section>
  );
}

type RowProps = { icon?: ReactNode; title: ReactNode; note?: ReactNode; children?: ReactNode };

export function Row({ icon, title, note, children }: RowProps): ReactNode {
  return (
    <div className="flex min-h-13 flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2.5">
      {icon}
      <div className="min-w-32 flex-1">
        <div className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">{title}</div>
        {note && <div className="text-xs text-faint wrap-anywhere">{note}</div>}
      </div>
      {children}
    </div>
  );
}

export function EmptyRow({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-3.5 text-faint">{children}</p>;
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: () => void; error?: Error | null };

/** A form that stays on its page, with the reason for a refusal below it. */
export function Form({ onSubmit, error, className, children, ...rest }: FormProps): ReactNode {
  return (
    <form
      // Before the page's script has loaded, a plain submission must not put a secret in the address.
      method="post"
      className={clsx("flex flex-col gap-4", className ?? "p-4")}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      {...rest}
    >
      {children}
      {error && <Callout tone="danger">{error.message}</Callout>}
    </form>
  );
}

/** Says what fixes a value that this page cannot change. */
export function Fixed({ by }: { by: string }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1">
      <Lock className="size-3" /> Set by <code className="font-mono">{by}</code>
    </span>
  );
}
