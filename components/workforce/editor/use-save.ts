import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { saveFile } from "@/app/(app)/workforce/actions.ts";
import { toast, toastError } from "@/components/ui/toast.tsx";
import { call } from "../call.ts";
import { editHref, nameOf } from "../links.ts";
import { draftOf, type Editor } from "./use-editor.ts";

export type Saving = {
  save(): void;
  busy: boolean;
  /** Whether a save has been tried. Until then a new form does not complain of what is still empty. */
  tried: boolean;
  /** The text of the edits, while they are in conflict with the file. */
  mine?: string;
  closeConflict(): void;
};

/** Saves by its button, or by Ctrl or ⌘ with S. */
export function useSave(editor: Editor, readOnly: boolean): Saving {
  const client = useQueryClient();
  const router = useRouter();
  const [tried, setTried] = useState(false);
  const [mine, setMine] = useState<string>();
  const { edits, opening } = editor;

  async function attempt(): Promise<void> {
    setTried(true);

    const { source, findings } = await editor.previewNow();
    const error = editor.blocker ?? findings.find(({ severity }) => severity === "error");
    if (error) {
      document.querySelector<HTMLElement>("main [aria-invalid=true]")?.focus();
      throw new Error(`Not saved. ${error.message}`);
    }
    const { conflict, file } = await call(saveFile(draftOf(edits)));
    if (conflict) {
      editor.setFile(file);
      return setMine(source);
    }

    client.invalidateQueries({ queryKey: ["workers"] });
    if (!opening.isNew) return editor.saved(file);
    editor.reset();
    toast(`Created ${nameOf(edits.target)}`);
    router.replace(editHref(edits.target));
  }

  const { mutate, isPending, isSuccess } = useMutation({ mutationFn: attempt, onError: toastError });
  // A new file's form stays busy until its own page has opened.
  const busy = isPending || Boolean(opening.isNew && isSuccess && !editor.dirty);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "s" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    if (!readOnly && !busy && (editor.dirty || opening.isNew)) mutate();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
  return { save: () => mutate(), busy, tried, mine, closeConflict: () => setMine(undefined) };
}
