import type { LucideIcon } from "lucide-react";
import { useEffect, useEffectEvent } from "react";

export type Command = {
  label: string;
  Icon: LucideIcon;
  /** One key, or two that are pressed one after the other, as in `G I`. */
  keys?: string;
  /** Its heading in the palette. Without one, it is listed first, with the commands of the page. */
  group?: "Go to" | "App";
  run: () => void;
};

const sources = new Set<() => Command[]>();

/** Offers commands in the palette and by their keys, for as long as the caller is mounted. */
export function useCommands(commands: Command[]): void {
  const read = useEffectEvent(() => commands);
  useEffect(() => {
    const source = (): Command[] => read();
    sources.add(source);
    return () => void sources.delete(source);
  }, []);
}

export function offeredCommands(): Command[] {
  // The sidebar is mounted twice while the drawer is open, and the later one is the one in view.
  const commands = [...sources].flatMap((source) => source());
  return [...new Map(commands.map((command) => [command.label, command])).values()];
}

const SEQUENCE_MS = 1200;
const TAKES_KEYS =
  "input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox], [role=combobox]";

/** Runs commands by their keys, except while the user is typing or something is open over the page. */
export function useCommandKeys(): void {
  useEffect(() => {
    let last = { key: "", at: 0 };
    function press(event: KeyboardEvent): void {
      const modified = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
      if (modified || event.defaultPrevented || (event.target as Element).closest?.(TAKES_KEYS)) return;
      const key = event.key.toUpperCase();
      const sequence = event.timeStamp - last.at < SEQUENCE_MS ? `${last.key} ${key}` : key;
      const commands = offeredCommands();
      const command = commands.find(({ keys }) => keys === sequence) ?? commands.find(({ keys }) => keys === key);
      last = { key, at: command ? 0 : event.timeStamp };
      if (!command) return;
      event.preventDefault();
      // The second key of a sequence is not also a shortcut of the page.
      event.stopPropagation();
      command.run();
    }
    window.addEventListener("keydown", press, { capture: true });
    return () => window.removeEventListener("keydown", press, { capture: true });
  }, []);
}
