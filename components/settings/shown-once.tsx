import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";

/** A secret that the server will not give again. It takes the focus, selected, ready to be copied. */
export function ShownOnce({ label, secret, hint }: { label: string; secret: string; hint: ReactNode }): ReactNode {
  return (
    <Field label={label} hint={hint} className="rounded-lg border border-accent/25 bg-accent-soft p-3">
      <div className="flex items-center gap-1.5">
        <Input
          key={secret}
          autoFocus
          readOnly
          value={secret}
          className="font-mono text-xs!"
          onFocus={({ target }) => target.select()}
        />
        <CopyButton text={secret} />
      </div>
    </Field>
  );
}
