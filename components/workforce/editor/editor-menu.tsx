import { useQueryClient } from "@tanstack/react-query";
import { Ellipsis, GitFork, Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { removeFile } from "@/app/(app)/workforce/actions.ts";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { Menu, MenuItem } from "@/components/ui/menu.tsx";
import { toast } from "@/components/ui/toast.tsx";
import { isProse } from "@/lib/team/draft-schema.ts";
import { call } from "../call.ts";
import { forkHref, listHref, nameOf } from "../links.ts";
import { RenameDialog } from "./rename-dialog.tsx";
import type { Editor } from "./use-editor.ts";

/** `consequences` is shown before the file is deleted. */
export function EditorMenu({ editor, consequences }: { editor: Editor; consequences?: ReactNode }): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const [asking, setAsking] = useState(false);
  const [renaming, setRenaming] = useState(false);
  const { target, base } = editor.edits;
  const own = target.kind === "private";
  const verb = own ? "Fire" : "Delete";

  async function remove(): Promise<void> {
    await call(removeFile({ target, version: base.version ?? "" }));
    editor.reset();
    await client.invalidateQueries({ queryKey: ["workers"] });
    toast(`${own ? "Fired" : "Deleted"} ${nameOf(target)}`);
    router.replace(listHref(target));
  }
  const trigger = (
    <Button variant="ghost" size="icon" aria-label="More actions">
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {"id" in target && (
          <MenuItem asChild>
            <Link href={forkHref(target)}>
              <GitFork /> Fork
            </Link>
          </MenuItem>
        )}
        {!isProse(target) && (
          <MenuItem onSelect={() => (editor.dirty ? toast("Save or discard your edits first.") : setRenaming(true))}>
            <Pencil /> Rename…
          </MenuItem>
        )}
        <MenuItem danger onSelect={() => setAsking(true)}>
          <Trash2 /> {verb}…
        </MenuItem>
      </Menu>
      {renaming && <RenameDialog target={target} onClose={() => setRenaming(false)} />}
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title={`${verb} ${nameOf(target)}${target.kind === "team" ? "’s instructions" : ""}?`}
        description={
          own
            ? "This cannot be undone. Your conversations with it can still be read."
            : `${target.kind === "prompt" ? "It" : `Its ${target.kind.toUpperCase()}.md`} is removed for good. Other files in its folder stay.`
        }
        action={verb}
        onConfirm={remove}
      >
        {consequences}
      </Confirm>
    </>
  );
}
