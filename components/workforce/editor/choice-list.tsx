import { Command } from "cmdk";
import { Check, Search } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Choice } from "@/lib/team/types.ts";
import { matches } from "../search-field.tsx";

const MAX_SHOWN = 60;

export type ChoiceListProps = {
  label: string;
  choices: Choice[];
  chosen: string[];
  onChoose: (value: string) => void;
  /** Offers what was typed as a choice of its own. */
  free?: boolean;
  /** How a value reads, if not as itself. */
  show?: (value: string) => ReactNode;
  footer?: ReactNode;
};

/** A searchable list for a popover. */
export function ChoiceList({ label, choices, chosen, onChoose, free, show, footer }: ChoiceListProps): ReactNode {
  const [typed, setTyped] = useState("");
  const list = useRef<HTMLDivElement>(null);
  const search = typed.trim();
  const byName = choices.filter(({ value }) => matches(search, value));
  const found = [...new Set([...byName, ...choices.filter(({ value, hint }) => matches(search, value, hint))])];
  const own =
    free && search && !choices.some(({ value }) => value === search) ? [{ value: search, hint: "As typed" }] : [];
  return (
    <Command label={label} shouldFilter={false} loop vimBindings={false} className="flex min-h-0 flex-col">
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="size-3.5 text-faint" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          placeholder={free ? "Search or type…" : "Search…"}
          className="h-9 min-w-0 flex-1 outline-none"
        />
      </div>
      <Command.List ref={list} className="max-h-64 min-h-0 scroll-py-1 overflow-y-auto p-1">
        {[...found.slice(0, MAX_SHOWN), ...own].map(({ value, hint }) => (
          <Command.Item
            key={value}
            value={`=${value}`}
            className="option-row"
            onSelect={() => {
              onChoose(value);
              setTyped("");
              // Clearing the search highlights the first row, which must be in sight.
              if (search) requestAnimationFrame(() => list.current?.scrollTo(0, 0));
            }}
          >
            <span className="min-w-0 flex-1">
              <span className="flex items-center gap-1.5 wrap-anywhere">{show?.(value) ?? value}</span>
              {hint && <span className="block truncate text-xs text-faint">{hint}</span>}
            </span>
            {chosen.includes(value) && <Check aria-label="Chosen" className="size-3.5 text-accent" />}
          </Command.Item>
        ))}
      </Command.List>
      {found.length + own.length === 0 && (
        <p className="px-3 pt-2 pb-4 text-center text-faint">
          {search ? "Nothing matches." : free ? "Type one, then press Enter." : "There is nothing to choose yet."}
        </p>
      )}
      {found.length > MAX_SHOWN && (
        <p className="border-t px-3 py-1.5 text-xs text-faint">{found.length - MAX_SHOWN} more. Type to narrow.</p>
      )}
      {footer}
    </Command>
  );
}
