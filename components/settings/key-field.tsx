import type { ReactNode } from "react";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Fixed } from "./section.tsx";

type KeyFieldProps = {
  value: string;
  onChange: (value: string) => void;
  /** Whether the server holds a key that an empty field would keep. */
  kept: boolean;
  optional?: boolean;
  fixedBy?: string;
  autoFocus?: boolean;
  /** Where the provider hands out keys. */
  source?: string;
};

/** A key goes in and never comes back, so the field is always empty at first. */
export function KeyField({ value, onChange, kept, optional, fixedBy, autoFocus, source }: KeyFieldProps): ReactNode {
  const hint = (
    <>
      {kept ? "A key is stored. Leave this empty to keep it." : "It stays on the server, and is never shown again."}{" "}
      {source && (
        <a href={source} target="_blank" rel="noreferrer" className="link">
          Get a key
        </a>
      )}
    </>
  );
  return (
    <Field
      label={optional && !kept ? "API key, if it needs one" : "API key"}
      hint={
        fixedBy ? (
          <>
            <Fixed by={fixedBy} />. Change it there, and restart.
          </>
        ) : (
          hint
        )
      }
    >
      <Input
        type="password"
        autoComplete="new-password"
        data-1p-ignore
        autoFocus={autoFocus}
        required={!optional && !kept}
        disabled={Boolean(fixedBy)}
        placeholder={kept ? "••••••••••••••••" : "Paste the key"}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
