import { createContext, type ReactNode, use } from "react";
import { Field } from "@/components/ui/field.tsx";
import { Switch } from "@/components/ui/switch.tsx";
import type { Finding } from "@/lib/team/types.ts";

export const FindingsContext = createContext<Finding[]>([]);

export function isAt({ field }: Finding, path: string): boolean {
  return field === path || Boolean(field?.startsWith(`${path}.`));
}

type FormFieldProps = { path: string; label: string; hint?: ReactNode; className?: string; children: ReactNode };

/** A field with the errors, or else the warnings, that the reader has for `path` in the form. */
export function FormField({ path, hint, ...field }: FormFieldProps): ReactNode {
  const here = use(FindingsContext).filter((finding) => isAt(finding, path));
  const said = (severity: Finding["severity"]): string =>
    here.flatMap((finding) => (finding.severity === severity ? [finding.message, finding.fix ?? ""] : [])).join(" ");
  const warning = said("warning");
  return (
    <Field {...field} error={said("error")} hint={warning ? <span className="text-warning">{warning}</span> : hint} />
  );
}

export function FormSection({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="flex flex-col gap-4 border-t pt-5">
      <div>
        <h2 className="text-base font-semibold">{title}</h2>
        {note && <p className="text-muted">{note}</p>}
      </div>
      {children}
    </section>
  );
}

export function Pair({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid gap-4 @lg:grid-cols-2">{children}</div>;
}

type ToggleProps = { label: string; hint?: string; checked: boolean; onChange: (checked: boolean) => void };

export function Toggle({ label, hint, checked, onChange }: ToggleProps): ReactNode {
  return (
    <Field label={label} hint={hint} className="grid! grid-cols-[1fr_auto] items-center gap-x-4 gap-y-0.5!">
      <Switch checked={checked} onCheckedChange={onChange} />
    </Field>
  );
}
