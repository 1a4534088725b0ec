import { useQueryClient } from "@tanstack/react-query";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { request, sessionUrl } from "@/components/live/api.ts";
import { conversationQuery } from "@/components/live/live-conversation.ts";
import { useAction } from "@/components/live/use-action.ts";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { Input } from "@/components/ui/input.tsx";

type Props = { id: string; title: string; onClose: () => void };

export function RenameDialog({ id, title, onClose }: Props): ReactNode {
  const [typed, setTyped] = useState(title);
  const rename = useAction(id, "rename");
  return (
    <Dialog open onOpenChange={onClose} title="Rename conversation" size="sm">
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate({ title: typed }, { onSuccess: onClose });
        }}
      >
        <Input aria-label="Title" maxLength={200} value={typed} onChange={({ target }) => setTyped(target.value)} />
        <Button type="submit" variant="primary" busy={rename.isPending} disabled={!typed.trim()}>
          Rename
        </Button>
      </form>
    </Dialog>
  );
}

export function DeleteDialog({ id, title, onClose }: Props): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const shown = usePathname() === `/c/${id}`;
  async function remove(): Promise<void> {
    await request(sessionUrl(id), { method: "DELETE" });
    if (shown) router.replace("/");
    else client.removeQueries(conversationQuery(id));
  }
  return (
    <Confirm
      open
      onOpenChange={onClose}
      title="Delete this conversation?"
      description={`“${title}” is deleted for good, with its tasks and files. Any work in it stops.`}
      action="Delete"
      onConfirm={remove}
    />
  );
}
