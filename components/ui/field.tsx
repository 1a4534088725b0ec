"use client";

import { clsx } from "clsx";
import { createContext, type ReactNode, use, useId } from "react";

type ControlProps = { id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean };
const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the `Field` around it. Input, Textarea, Select and Switch take them already. */
export function useFieldControl(): ControlProps {
  return use(FieldContext);
}

type FieldProps = { label: ReactNode; hint?: ReactNode; error?: ReactNode; className?: string; children: ReactNode };

/** One labelled control. An error takes the place of the hint. */
export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={clsx("flex flex-col gap-1.5", className)}>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined }}>
        {children}
      </FieldContext>
      {note && (
        <p id={noteId} aria-live="polite" className={clsx("text-xs", error ? "text-danger" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}
