import { Fragment, type ReactNode } from "react";

/** What a tool would be called with, field by field, so that a letter or a script reads as it was written. */
export function ToolInput({ input }: { input: unknown }): ReactNode {
  const fields = Object.entries(typeof input === "object" && input ? input : { input });
  if (fields.length === 0) return null;
  return (
    <dl
      tabIndex={0}
      className="grid max-h-56 grid-cols-[fit-content(35%)_1fr] gap-x-3 gap-y-1.5 overflow-y-auto rounded-md border bg-sunken px-2.5 py-2 font-mono text-xs wrap-anywhere"
    >
      {fields.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="text-faint">{name}</dt>
          <dd className="whitespace-pre-wrap">{typeof value === "string" ? value : JSON.stringify(value, null, 2)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
