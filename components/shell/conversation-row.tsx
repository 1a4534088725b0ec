import { useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { memo, type ReactNode, useState } from "react";
import { type ListedConversation, titleOrDefault } from "@/components/live/conversations.ts";
import { conversationQuery } from "@/components/live/live-conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { withoutEmphasis } from "@/components/ui/format.ts";
import { Menu, MenuItem } from "@/components/ui/menu.tsx";
import { DeleteDialog, RenameDialog } from "./conversation-dialogs.tsx";
import { StatusDot } from "./status-dot.tsx";

type RowProps = { conversation: ListedConversation; search: string; current: boolean };

export const ConversationRow = memo(function ConversationRow({ conversation, search, current }: RowProps): ReactNode {
  const { id, status, inbox, match } = conversation;
  const title = titleOrDefault(conversation);
  const client = useQueryClient();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);
  const more = (
    <Button
      variant="ghost"
      size="icon"
      aria-label={`Options for ${title}`}
      className="absolute top-px right-px opacity-0 group-hover:opacity-100 focus-visible:opacity-100 aria-expanded:opacity-100 pointer-coarse:top-1.5 pointer-coarse:opacity-100"
    >
      <Ellipsis />
    </Button>
  );
  return (
    <li className={clsx("group relative rounded-md", current ? "bg-active" : "text-muted hover:bg-hover")}>
      <Link
        href={`/c/${id}`}
        prefetch={false}
        aria-current={current ? "page" : undefined}
        onPointerDown={() => client.prefetchQuery(conversationQuery(id))}
        className="block rounded-md px-2.5 py-1.25 group-hover:pr-8 group-has-[button:focus-visible,[aria-expanded=true]]:pr-8 pointer-coarse:py-2.5 pointer-coarse:pr-8"
      >
        <span className="flex items-center gap-2.5">
          <StatusDot status={inbox.length > 0 ? "waiting" : status} />
          <span className="truncate">
            <Marked text={title} search={search} />
          </span>
        </span>
        {match && match !== title && (
          <span className="line-clamp-2 pl-6.5 text-xs text-faint wrap-anywhere">
            <Marked text={withoutEmphasis(match)} search={search} lead={24} />
          </span>
        )}
      </Link>
      <Menu trigger={more} align="start">
        <MenuItem onSelect={() => setDialog("rename")}>
          <Pencil /> Rename
        </MenuItem>
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {dialog === "rename" && <RenameDialog id={id} title={title} onClose={close} />}
      {dialog === "delete" && <DeleteDialog id={id} title={title} onClose={close} />}
    </li>
  );
});

/** Marks the first hit, with at most `lead` characters before it. */
function Marked({ text, search, lead = text.length }: { text: string; search: string; lead?: number }): ReactNode {
  const at = search ? text.toLowerCase().indexOf(search.toLowerCase()) : -1;
  if (at < 0) return text;
  return (
    <>
      {at > lead ? `…${text.slice(at - lead, at)}` : text.slice(0, at)}
      <mark className="rounded-xs bg-warning/20 text-ink">{text.slice(at, at + search.length)}</mark>
      {text.slice(at + search.length)}
    </>
  );
}
