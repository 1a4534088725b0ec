import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { renameFile } from "@/app/(app)/workforce/actions.ts";
import { Field } from "@/components/ui/field.tsx";
import { FormDialog } from "@/components/ui/form-dialog.tsx";
import { Input } from "@/components/ui/input.tsx";
import { toast } from "@/components/ui/toast.tsx";
import type { Target } from "@/lib/team/draft-schema.ts";
import { call } from "../call.ts";
import { editHref, nameOf } from "../links.ts";

export function RenameDialog({ target, onClose }: { target: Target; onClose: () => void }): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const old = nameOf(target);
  const [name, setName] = useState(old);

  async function rename(): Promise<void> {
    const moved = await call(renameFile({ target, name }));
    await client.invalidateQueries({ queryKey: ["workers"] });
    toast(`Renamed ${old} to ${name}`);
    router.replace(editHref(moved));
  }
  const chats = target.kind === "skill" ? "" : ` Chats and tasks begun with ${old} can be read, but cannot go on.`;
  return (
    <FormDialog
      title={`Rename ${old}`}
      description={`Workers that list it are updated, but not mentions in their instructions.${chats}`}
      action="Rename"
      complete={name !== "" && name !== old}
      onSubmit={rename}
      onClose={onClose}
    >
      <Field label="New name" hint={target.kind === "worker" && "Write team.name to put it in a team."}>
        <Input
          value={name}
          autoCapitalize="off"
          spellCheck={false}
          onChange={(event) => setName(event.target.value.trimStart().replace(/\s+/g, "-"))}
        />
      </Field>
    </FormDialog>
  );
}
