import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { titleOrDefault, useConversationList } from "@/components/live/conversations.ts";
import { DialogPanel } from "@/components/ui/dialog.tsx";
import { Kbd } from "@/components/ui/kbd.tsx";
import type { Command as Offered } from "./commands.ts";
import { StatusDot } from "./status-dot.tsx";
import { useSettled } from "./use-settled.ts";

const GROUP =
  "**:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-faint";

/** Every command with its keys, and a search of the conversations. */
export function Palette({ offered, onClose }: { offered: Offered[]; onClose: () => void }): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const [moved, setMoved] = useState("");
  const search = useSettled(typed.trim());
  const { data = [], isPlaceholderData } = useConversationList(search);
  const words = typed.toLowerCase().split(/\s+/);
  const fits = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const groups = [undefined, "Go to", "App"]
    .map((heading) => ({ heading, commands: offered.filter(({ group, label }) => group === heading && fits(label)) }))
    .filter(({ commands }) => commands.length > 0);
  // Until the server has answered, the last list is narrowed by title, so Enter never opens a stale row.
  const answered = search === typed.trim() && !isPlaceholderData;
  const conversations = data.filter(({ title }) => answered || fits(title)).slice(0, typed ? 12 : 5);
  const values = [
    ...groups.flatMap(({ commands }) => commands.map(({ label }) => label)),
    ...conversations.map(({ id }) => id),
  ];

  function choose(run: () => void): void {
    onClose();
    // The closing dialog hands the focus back first, so that a command can move it.
    setTimeout(run);
  }
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <DialogPanel className="max-w-xl overflow-hidden">
        <Dialog.Title className="sr-only">Commands</Dialog.Title>
        <Command
          label="Type a command or search"
          loop
          shouldFilter={false}
          vimBindings={false}
          value={values.includes(moved) ? moved : values[0]}
          onValueChange={setMoved}
          className="flex min-h-0 flex-col"
        >
          <div className="flex items-center gap-2.5 border-b px-3.5">
            <Search className="text-faint" />
            <Command.Input
              value={typed}
              onValueChange={setTyped}
              maxLength={200}
              placeholder="Type a command or search…"
              className="h-12 min-w-0 flex-1 text-base outline-none"
            />
            <Kbd>Esc</Kbd>
          </div>
          <Command.List className={`max-h-104 scroll-py-1.5 overflow-y-auto p-1.5 ${GROUP}`}>
            {groups.map(({ heading = "This page", commands }) => (
              <Command.Group key={heading} heading={heading}>
                {commands.map(({ label, Icon, keys, run }) => (
                  <Command.Item key={label} value={label} onSelect={() => choose(run)} className="option-row">
                    <Icon className="text-faint" />
                    <span className="flex-1">{label}</span>
                    <span className="flex gap-1">
                      {keys?.split(" ").map((key) => (
                        <Kbd key={key}>{key}</Kbd>
                      ))}
                    </span>
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
            {conversations.length > 0 && (
              <Command.Group heading="Conversations">
                {conversations.map(({ id, status, worker, ...rest }) => (
                  <Command.Item
                    key={id}
                    value={id}
                    onSelect={() => choose(() => router.push(`/c/${id}`))}
                    className="option-row"
                  >
                    <StatusDot status={status} />
                    <span className="flex-1 truncate">{titleOrDefault(rest)}</span>
                    <span className="text-xs text-faint">{worker}</span>
                  </Command.Item>
                ))}
              </Command.Group>
            )}
          </Command.List>
          {values.length === 0 && (
            <p className="pt-4 pb-7 text-center text-faint">{answered ? "Nothing matches." : "Searching…"}</p>
          )}
        </Command>
      </DialogPanel>
    </Dialog.Root>
  );
}
