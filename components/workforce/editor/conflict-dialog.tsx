import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { toast, toastError } from "@/components/ui/toast.tsx";
import { combine, markerLine } from "./combine.ts";
import { SourceLines } from "./source-lines.tsx";
import type { Editor } from "./use-editor.ts";

type ConflictProps = { editor: Editor; mine: string; onClose: () => void };

export function ConflictDialog({ editor, mine, onClose }: ConflictProps): ReactNode {
  const { file, edits } = editor;
  const removed = !file.version;
  const keep = useMutation({
    async mutationFn() {
      const source = removed ? mine : combine(edits.base.source, mine, file.source);
      const clashes = markerLine(source) !== undefined;
      const asText = { base: file, source, form: undefined, untouched: undefined };
      const form = edits.form && !clashes ? (await editor.previewNow(asText)).form : undefined;
      editor.change({ ...asText, form, untouched: form });
      if (!clashes) toast("Nothing is saved yet. Look it over, then save.");
    },
    onSuccess: onClose,
    onError: toastError,
  });
  const footer = (
    <>
      <Button
        variant="ghost"
        className="mr-auto"
        onClick={() => {
          editor.reset();
          onClose();
        }}
      >
        Discard my edits
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" busy={keep.isPending} onClick={() => keep.mutate()}>
        {removed ? "Keep mine as a new file" : "Combine both"}
      </Button>
    </>
  );
  const sides = [
    { title: "Your edits", source: mine },
    ...(removed ? [] : [{ title: "Saved meanwhile", source: file.source }]),
  ];
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size={removed ? "md" : "lg"}
      title={`This file was ${removed ? "removed" : "changed"} while you were editing`}
      description={`Nothing was overwritten.${removed ? "" : " Combining keeps both changes, and lets you choose where they touch the same lines."}`}
      footer={footer}
    >
      <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
        {sides.map(({ title, source }) => (
          <section key={title} aria-label={title} className="min-w-0 overflow-hidden rounded-lg border bg-sunken">
            <h3 className="border-b px-3 py-2 text-xs font-medium">{title}</h3>
            <SourceLines
              label={`${title}, as text`}
              source={source}
              before={edits.base.source}
              className="max-h-[46dvh]"
            />
          </section>
        ))}
      </div>
    </Dialog>
  );
}
