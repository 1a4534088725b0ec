import { Search } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useCommands } from "@/components/shell/commands.ts";
import { Kbd } from "@/components/ui/kbd.tsx";

/** Whether each word of a search occurs in one of the texts. */
export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const text = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function SearchField(props: { label: string; value: string; onChange: (value: string) => void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useCommands([{ label: props.label, Icon: Search, keys: "F", run: () => input.current?.focus() }]);
  return (
    <label className="mr-auto -ml-1.5 flex h-7 min-w-0 flex-1 items-center gap-2 rounded-md border bg-raised pr-1 pl-2 text-faint focus-within:border-accent sm:max-w-72">
      <Search className="size-3.5" />
      <input
        ref={input}
        aria-label={props.label}
        placeholder={`${props.label}…`}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
        onKeyDown={({ key }) => key === "Escape" && props.onChange("")}
        className="peer min-w-0 flex-1 text-ink outline-none "
      />
      <span className="flex peer-focus:invisible max-sm:hidden">
        <Kbd>F</Kbd>
      </span>
    </label>
  );
}
