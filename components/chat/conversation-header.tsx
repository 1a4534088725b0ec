import { Braces, Ellipsis, FileDown, Files, PanelRight, Pencil, Square, Trash2, UsersRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { sessionUrl } from "@/components/live/api.ts";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { titleOrDefault } from "@/components/live/conversations.ts";
import { useAction } from "@/components/live/use-action.ts";
import { type Command, useCommands } from "@/components/shell/commands.ts";
import { DeleteDialog, RenameDialog } from "@/components/shell/conversation-dialogs.tsx";
import { StatusDot, statusWords } from "@/components/shell/status-dot.tsx";
import { useTabTitle } from "@/components/shell/tab-title.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { statusOf } from "@/lib/journal/activity.ts";
import { chatOf } from "@/lib/journal/lookup.ts";
import { DelegatesDialog } from "./delegates-dialog.tsx";
import { Spending } from "./spending.tsx";

type HeaderProps = { onFiles: () => void; board?: { shown: boolean; toggle: () => void } };

export function ConversationHeader({ onFiles, board }: HeaderProps): ReactNode {
  const { id, worker } = chatOf(useStore().state);
  const title = useConversationValue(titleOrDefault);
  const status = useConversationValue((state) => statusOf(state, chatOf(state)));
  const fileCount = useConversationValue((state) => state.files.size);
  const stop = useAction(id, "stop");
  const [dialog, setDialog] = useState<"rename" | "delete" | "delegates">();
  const close = (): void => setDialog(undefined);
  useTabTitle(title);

  function download(format: string): void {
    Object.assign(document.createElement("a"), {
      href: `${sessionUrl(id, "export")}?format=${format}`,
      download: "",
    }).click();
  }
  const listed: Command[] = [
    { label: "Files", Icon: Files, keys: "G F", run: onFiles },
    { label: "Delegates", Icon: UsersRound, keys: "G D", run: () => setDialog("delegates") },
    { label: "Rename", Icon: Pencil, run: () => setDialog("rename") },
    { label: "Export as Markdown", Icon: FileDown, run: () => download("markdown") },
    { label: "Export as JSON", Icon: Braces, run: () => download("json") },
  ];
  useCommands([
    ...(board ? [{ label: "Show or hide the board", Icon: PanelRight, keys: "]", run: board.toggle }] : []),
    ...listed,
    ...(status === "idle" ? [] : [{ label: "Stop all work", Icon: Square, run: () => stop.mutate({}) }]),
    { label: "Delete conversation", Icon: Trash2, run: () => setDialog("delete") },
  ]);

  const actions = (
    <>
      <Spending />
      {status !== "idle" && (
        <Button size="sm" className="mx-1" disabled={stop.isPending} onClick={() => stop.mutate({})}>
          <Square className="size-2.5! fill-current" />
          Stop
        </Button>
      )}
      {fileCount > 0 && (
        <Button variant="ghost" size="sm" aria-label={`Files (${fileCount})`} className="px-1.5!" onClick={onFiles}>
          <Files className="size-4!" />
          {fileCount}
        </Button>
      )}
      <IconButton label="Delegates" shortcut="G D" className="max-sm:hidden" onClick={() => setDialog("delegates")}>
        <UsersRound />
      </IconButton>
      {board && (
        <IconButton label={board.shown ? "Hide the board" : "Show the board"} shortcut="]" onClick={board.toggle}>
          <PanelRight />
        </IconButton>
      )}
      <Menu
        trigger={
          <Button variant="ghost" size="icon" aria-label="Conversation options">
            <Ellipsis />
          </Button>
        }
      >
        {listed.map(({ label, Icon, run }) => (
          <MenuItem key={label} onSelect={run}>
            <Icon /> {label}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
    </>
  );
  return (
    <PageHeader title={title} actions={actions}>
      <span className="shrink-0 text-xs text-faint max-lg:hidden">{worker}</span>
      <span role="status" className="flex shrink-0">
        {status === "idle" ? (
          <span className="sr-only">{statusWords.idle}</span>
        ) : (
          <Badge tone={status === "working" ? "info" : "warning"}>
            <span aria-hidden className="flex">
              <StatusDot status={status} />
            </span>
            <span className="max-sm:sr-only">{statusWords[status]}</span>
          </Badge>
        )}
      </span>
      {dialog === "rename" && <RenameDialog id={id} title={title} onClose={close} />}
      {dialog === "delete" && <DeleteDialog id={id} title={title} onClose={close} />}
      {dialog === "delegates" && <DelegatesDialog onClose={close} />}
    </PageHeader>
  );
}
